package dev.tickwire.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import dev.tickwire.bench.scene.Sky;
import dev.tickwire.server.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.json.JsonMapper;

/** The process that is measured. It prints its port, then answers each line of its input with a line of JSON. */
final class SceneServer {
    static final String HOST = "127.0.0.1";
    static final String MEMORY = "memory";
    static final String FREEZE = "freeze";

    private SceneServer() {}

    /** Takes a scene, its scale, and the size of the floor's frames, or 0 for the real game. */
    public static void main(String[] args) throws IOException {
        Scene scene = Scene.of(args[0], Double.parseDouble(args[1]));
        int floorBytes = Integer.parseInt(args[2]);
        List<Sky<?>> skies = new CopyOnWriteArrayList<>();
        System.out.println(
                floorBytes > 0
                        ? new Floor(floorBytes).start()
                        : Server.builder()
                                .game(scene.game(skies::add))
                                .host(HOST)
                                .port(0)
                                .start()
                                .port());
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Object answer = line.equals(MEMORY) ? Memory.ofThisProcess() : freeze(skies);
            System.out.println(JsonMapper.shared().writeValueAsString(answer));
        }
        System.exit(0);
    }

    private static List<List<Sighting>> freeze(List<Sky<?>> skies) {
        // An instance that has ended never answers, and then its witnesses report that they hold what isn't there.
        List<CompletableFuture<List<Sighting>>> truths = skies.stream()
                .map(sky -> sky.freeze().completeOnTimeout(List.of(), 10, TimeUnit.SECONDS))
                .toList();
        return truths.stream().map(CompletableFuture::join).toList();
    }
}
