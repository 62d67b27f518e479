package dev.tickwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Game;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import dev.tickwire.bench.scene.Sky;
import dev.tickwire.bench.scene.Table;
import dev.tickwire.server.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The process that is measured. It answers each line of its input with a line of JSON. */
final class SceneServer {
    static final String HOST = "127.0.0.1";

    enum Question {
        PORT,
        START_PROFILE,
        STOP_PROFILE,
        MEMORY,
        FREEZE,
        PLAYERS_AT_TABLES
    }

    /** What to serve. {@code floorBytes} is the size of the floor's frames, or 0 for the real game. */
    record Order(
            String scene,
            double scale,
            int players,
            int floorBytes,
            @Nullable String profile) {}

    private final List<Sky<?>> skies = new CopyOnWriteArrayList<>();
    private final Profile profile;
    private final int port;
    private List<InstanceHandle> tables = List.of();

    private SceneServer(Order order) throws IOException {
        profile = new Profile(order.profile() == null ? null : Path.of(order.profile()));
        Scene scene = Scene.of(order.scene(), order.scale()).withPlayers(order.players());
        port = order.floorBytes() > 0 ? new Floor(order.floorBytes()).start() : serve(scene);
    }

    /** Takes an {@link Order} as JSON. */
    public static void main(String[] args) {
        try {
            SceneServer server = new SceneServer(JsonMapper.shared().readValue(args[0], Order.class));
            BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                Object answer = server.answer(Question.valueOf(line));
                Child.answer(JsonMapper.shared().writeValueAsString(answer));
            }
            System.exit(0);
        } catch (IOException | RuntimeException e) {
            // The server's threads would keep the process alive, and its parent waiting.
            System.err.println("The server failed: " + e);
            System.exit(1);
        }
    }

    private int serve(Scene scene) {
        Game game = scene.game(skies::add);
        // A scene has its size whatever that costs, and its process ends as soon as it is measured.
        Server server = Server.builder()
                .game(game)
                .host(HOST)
                .port(0)
                .maxLoad(1)
                .shutdownHook(false)
                .start();
        if (scene.isIdle()) {
            tables =
                    all(Stream.generate(() -> server.create(game, Setup.listed().keepWhenEmpty()))
                            .limit(scene.instances()));
        }
        return server.port();
    }

    private Object answer(Question question) throws IOException {
        return switch (question) {
            case PORT -> port;
            case START_PROFILE -> {
                profile.start();
                yield true;
            }
            case STOP_PROFILE -> {
                profile.stop();
                yield true;
            }
            case MEMORY -> Memory.ofThisProcess();
            case FREEZE -> freeze();
            case PLAYERS_AT_TABLES ->
                all(tables.stream().map(table -> table.call(Table.class, Table::connectedPlayers)));
        };
    }

    private List<List<Sighting>> freeze() {
        // An instance that has ended never answers, and then its witnesses report that they hold what isn't there.
        return all(skies.stream().map(sky -> sky.freeze().completeOnTimeout(List.of(), 10, TimeUnit.SECONDS)));
    }

    /** Begins them all before it waits for any. */
    private static <T> List<T> all(Stream<CompletableFuture<T>> futures) {
        return futures.toList().stream().map(CompletableFuture::join).toList();
    }
}
