package dev.tickwire.acceptance.wires;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.acceptance.Expected;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.client.Client;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Outcome;
import dev.tickwire.math.Vec2;
import dev.tickwire.server.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Players on the packed wire, and on the catalog wire over WebSocket and TCP, share one instance of a real server. */
class ThreeWaysTest {
    private static final int ROUNDS = 8;

    private final Survey survey = new Survey();
    private final Game game = Survey.game(survey);
    private final Server server = Ways.serve(game, 0, 0);
    private final RandomGenerator random = new SplittableRandom(2);

    /** A client, with all that it has been told. */
    private record Seat(String way, Client client, List<GameView> updates, List<Fields> echoes) {
        boolean isCatalog() {
            return !way.equals("packed");
        }
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theGameUsesEveryCodec() throws IOException {
        try (InputStream json =
                URI.create(Ways.url(server, game) + "/catalog.json").toURL().openStream()) {
            JsonNode catalog = JsonMapper.shared().readTree(json);

            // The library's own events and metrics don't count.
            List<String> tags = new ArrayList<>(catalog.get("archetypes").findValuesAsString("t"));
            tags.addAll(catalog.get("commands").findValuesAsString("t"));
            assertThat(Set.copyOf(tags))
                    .containsExactlyInAnyOrder(
                            ("bool bits u8 i8 u16 i16 u32 i32 varu vari entityRef f32 f16 quant pos2 pos3 vec2 vec3"
                                            + " vel2 vel3 unorm snorm angle quat3 tickLo str blob bytes list")
                                    .split(" "));
        }
    }

    @Test
    void eachAgreesWithTheServerOnEveryFieldOfEveryUpdate() {
        List<Seat> seats =
                Stream.of("packed", "websocket", "tcp").map(this::join).toList();
        for (Seat seat : seats)
            Ways.next(seat.client, now -> now.players().size() == 3).join();

        for (int round = 0; round < ROUNDS; round++) seats.forEach(this::report);

        for (Seat seat : seats)
            Ways.next(seat.client, now -> seat.echoes.size() == 3 * ROUNDS).join();
        List<Truth> heard = List.copyOf(survey.heard);
        for (Seat seat : seats) {
            assertThat(seat.client.instanceId()).isEqualTo(seats.get(0).client.instanceId());
            assertThat(seat.updates).hasSizeGreaterThan(ROUNDS).allSatisfy(update -> check(seat, update));
            Truth.Reader reader = readerOf(seat, seat.client.latest());
            for (int i = 0; i < heard.size(); i++)
                Expected.require(
                        seat.way + "'s echo", heard.get(i).expected(reader, true), Plain.of(seat.echoes.get(i)));
        }
        seats.forEach(seat -> seat.client.close());
    }

    private Seat join(String way) {
        Seat seat = new Seat(
                way,
                Ways.builder(way, server, game).build(),
                new CopyOnWriteArrayList<>(),
                new CopyOnWriteArrayList<>());
        seat.client.onUpdate(seat.updates::add);
        seat.client.on("Report", seat.echoes::add);
        seat.client.connect(Map.of("name", way));
        return seat;
    }

    /** Sends a report, and checks what the game is handed. */
    private void report(Seat seat) {
        GameView now = seat.client.latest();
        Truth.Reader reader = readerOf(seat, now);
        Survey.Rover other = new Survey.Rover();
        other.name = now.players().get(1).getString("name");
        List<Vec2> route = List.of(new Vec2(random.nextDouble(100), 100), new Vec2(0, random.nextDouble(100)));
        Truth sent = Truth.of(
                new Survey.Report(Readings.any(random), now.instance().getInt("clock") - 1L, route, List.of(other)));

        Outcome outcome =
                seat.client.send("report", Plain.params(sent.exact(reader))).join();

        assertThat(outcome).hasToString("APPLIED");
        Truth handed = List.copyOf(survey.heard).get(survey.heard.size() - 1);
        Expected.require(seat.way + "'s command", sent.expected(reader, true), handed.exact(reader));
    }

    private void check(Seat seat, GameView update) {
        Truth.Reader reader = readerOf(seat, update);
        Map<String, Object> expected = new HashMap<>();
        survey.history
                .get(update.instance().getInt("clock"))
                .forEach((name, truth) -> expected.put(name, truth.expected(reader, name.equals(seat.way))));
        Map<String, Object> shown = new HashMap<>(Map.of("", withoutId(update.instance())));
        for (GameObject object : objectsOf(update)) {
            assertThat(shown.put(object.getString("name"), withoutId(object))).isNull();
        }
        Expected.require(seat.way + "'s update", expected, shown);
        assertThat(update.me().getInt("seated")).isZero();
        if (seat.isCatalog()) assertThat(update.extras().anomalies()).isZero();
    }

    private static Object withoutId(Fields object) {
        Map<?, ?> fields = new HashMap<>((Map<?, ?>) Plain.of(object));
        fields.remove("id");
        return fields;
    }

    /** Each wire has its own ids, so a reference is right if it has the id of the object with the right name. */
    private static Truth.Reader readerOf(Seat seat, GameView update) {
        Map<String, Integer> ids = new HashMap<>();
        for (GameObject object : objectsOf(update)) {
            if (object.names().contains("id")) ids.put(object.getString("name"), object.getInt("id"));
        }
        assertThat(ids.values()).doesNotHaveDuplicates().doesNotContain(0);
        return new Truth.Reader(seat.isCatalog(), update.instance().getInt("clock") - update.tick(), ids);
    }

    private static List<GameObject> objectsOf(GameView update) {
        return Stream.of(update.players(), update.entities("Probe"), update.entities("Flag"))
                .flatMap(List::stream)
                .toList();
    }
}
