package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.server.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plays {@link Sky} on a real server, from Node, with the clients that {@code tickwire generate} writes. */
class BothWiresTest {
    private static final String PRELUDE = """
            import assert from "node:assert/strict";
            import { appendFileSync } from "node:fs";
            import { createRequire } from "node:module";

            const [client, url, root] = process.argv.slice(2);
            const { connect } = await import(`./${client}.js`);
            class WebSocket extends createRequire(root)("ws") {
              constructor(...given) {
                super(...given);
                this.on("message", (data) => appendFileSync("frames.txt", `${Buffer.from(data).toString("hex")}\\n`));
              }
            }
            const options = { url, WebSocket, token: "sésame", stats: true, debug: true };
            const game = await connect({ name: "Zoë" }, options);
            const until = (holds) => new Promise((done) => game.onUpdate(() => holds() && done()));
            const legs = [{ climb: 0.014, notes: ["up", "é"] }, { climb: -9, notes: [] }];
            const attitude = { x: 0.5, y: -0.5, z: 0.5, w: 0.5 };
            const plan = { at: 123, heading: -1, attitude, wind: { x: 0.31, y: -99, z: 2 }, legs };
            const file = { plan, wingman: game.latest.me.id };
            """;

    @TempDir
    static Path folder;

    private static Server server;

    @BeforeAll
    static void serveAndGenerate() throws IOException {
        server = Server.builder().game(Sky.GAME).host("127.0.0.1").port(0).start();
        Files.writeString(folder.resolve("package.json"), "{\"type\": \"module\"}");
        for (String wire : List.of("packed", "catalog")) {
            Run.tickwire("generate", url() + "/sky", "--wire", wire, "--out", folder)
                    .succeeded();
        }
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void theCatalogClientIsTheOneThatIsServed() throws IOException {
        assertThat(folder.resolve("catalog-client.js")).hasBinaryContent(get("catalog-client.js"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"client", "catalog-client"})
    void aGameLooksTheSameOnEitherWire(String client) throws Exception {
        play(client, """
                await assert.rejects(connect({ name: "Eve" }, { ...options, token: "no" }), { code: 4200, reason: "wrong token" });
                const heard = new Promise((done) => game.on("Filed", done));
                const outcomes = [game.send.file({ ...file, plan: { ...plan, legs: [] } }), game.send.file(file)];
                assert.deepEqual(await Promise.all(outcomes), [{ ok: false, status: "refused", reason: "a plan needs a leg" }, { ok: true, status: "applied" }]);

                const filed = await heard;
                const { me } = game.sample();
                assert.deepEqual([me.name, filed.wingman, game.tickRate], ["Zoë", me.id, 60]);
                assert.deepEqual([me.x, me.y, me.height].map((axis) => axis.toFixed(1)), ["1.3", "2.0", "40.7"]);
                for (const { attitude: turned, ...rest } of [me.plan, filed.plan]) {
                  for (const axis of "xyzw") assert(Math.abs(turned[axis] - attitude[axis]) < 0.003);
                  assert.deepEqual(rest, {
                    at: 123,
                    heading: 5.283,
                    wind: { x: 0.3, y: -9, z: 2 },
                    legs: [{ climb: 0.01, notes: ["up", "é"] }, { climb: -5, notes: [] }],
                  });
                }
                """);
    }

    @Test
    void theCatalogWireHasItsExtras() throws Exception {
        play("catalog-client", """
                const bytes = new Promise((done) => game.onBytes(7, done));
                game.send.file(file);
                assert.deepEqual(await bytes, Uint8Array.of(1, 2));
                await until(() => game.stats.plansFiled === 1 && game.grids.radar.cells().length > 0);
                assert.deepEqual(game.grids.radar.cells(), [{ x: 700, y: 300, counts: { Buoy: 1 } }]);
                assert.deepEqual([game.latest.entities.Buoy, game.debug.view.shape], [[], "sphere"]);

                const corner = { x: 700, y: 300 };
                assert.equal((await game.setRegion([corner, corner, corner])).ok, false);
                assert.deepEqual(await game.setRegion([corner, { x: 900, y: 300 }, { x: 700, y: 500 }]), { ok: true, status: "applied" });
                await until(() => game.latest.entities.Buoy.length === 1 && game.debug.view.shape === "region");
                assert.deepEqual([game.latest.entities.Buoy[0].x, game.latest.me.name], [750, "Zoë"]);
                assert.deepEqual([game.viewComplete, game.anomalies, game.rttMs >= 0], [true, 0, true]);
                """);
    }

    @Test
    void aRecordingIsDecoded() throws Exception {
        play("catalog-client", "await game.send.file(file);");
        Path catalog = Files.write(folder.resolve("catalog.json"), get("catalog.json"));

        Run run = Run.tickwire("decode", "--catalog", catalog, folder.resolve("frames.txt"));

        JsonNode line = run.succeeded()
                .out()
                .lines()
                .map(JsonMapper.shared()::readTree)
                .filter(each -> !each.get("events").isEmpty())
                .findFirst()
                .orElseThrow();
        JsonNode player = line.get("objects")
                .valueStream()
                .filter(object -> object.get("type").asString().equals("player"))
                .findFirst()
                .orElseThrow();
        assertThat(player.get("position")).hasToString("[1.3,2,40.7]");
        for (JsonNode holder : List.of(player, line.at("/events/0"))) {
            assertThat(holder.at("/fields/plan.heading")).hasToString("5.283");
            assertThat(holder.at("/fields/plan.wind")).hasToString("[0.3,-9,2]");
            assertThat(holder.at("/fields/plan.legs").asString()).matches("02[0-9a-f]+");
            assertThat(holder.get("lists")).hasToString("""
                    {"plan.legs":[{"climb":0.01,"notes":["up","é"]},{"climb":-5,"notes":[]}]}""");
        }
    }

    private static void play(String client, String script) throws IOException, InterruptedException {
        Files.deleteIfExists(folder.resolve("frames.txt"));
        // The timer holds nothing up, and ends a script that waits in vain.
        Files.writeString(folder.resolve("play.js"), PRELUDE + """
                setTimeout(() => assert.fail("the script is stuck"), 30_000).unref();
                %s
                game.close();
                """.formatted(script));
        Run.program(folder, "node", "play.js", client, url(), Run.ROOT.resolve("package.json"))
                .succeeded();
    }

    private static String url() {
        return "http://127.0.0.1:" + server.port();
    }

    private static byte[] get(String file) throws IOException {
        try (InputStream body = URI.create(url() + "/sky/" + file).toURL().openStream()) {
            return body.readAllBytes();
        }
    }
}
