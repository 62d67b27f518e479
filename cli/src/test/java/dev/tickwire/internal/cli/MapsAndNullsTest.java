package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.server.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plays {@link Market} on a real server, from Node, with the clients that {@code tickwire generate} writes. */
class MapsAndNullsTest {
    private static final String SCRIPT = """
            import assert from "node:assert/strict";
            import { appendFileSync } from "node:fs";
            import { createRequire } from "node:module";

            setTimeout(() => assert.fail("the script is stuck"), 30_000).unref();
            const [client, url, root] = process.argv.slice(2);
            const { connect } = await import(`./${client}.js`);
            class WebSocket extends createRequire(root)("ws") {
              constructor(...given) {
                super(...given);
                this.on("message", (data) => appendFileSync("frames.txt", `${Buffer.from(data).toString("hex")}\\n`));
              }
            }
            const purse = JSON.parse('{"toString": 1, "__proto__": 2}');
            const game = await connect({ purse }, { url, WebSocket, delayMs: 0 });
            const { me, instance, entities } = game.latest;
            assert.deepEqual([me.motto, me.offer, [...me.purse]], [null, null, [["__proto__", 2], ["toString", 1]]]);

            const stall = (id) => entities.Stall.find((each) => each.id === id);
            assert.deepEqual(instance.row.map((id) => stall(id).number), [3, 2, 1]);
            const [third, second] = instance.row;
            assert.deepEqual([...instance.keepers], [[second, 0], [third, me.id]]);

            const lots = [{ price: 0, stall: third }, { price: null, stall: second }];
            const votes = new Map([[1, null], [6, false]]);
            const offer = { lots: new Map([["WOOL", []], ["ORE", lots]]), votes, until: null };
            let guessed;
            game.guess("offer", (view, params) => {
              guessed = params;
              view.me.purse.delete("toString");
            });
            const heard = new Promise((done) => game.on("Offered", done));
            const sent = game.send.offer({ lots: { WOOL: [], ORE: [lots[0], { stall: second }] }, votes });
            assert.deepEqual([guessed, game.sample().me.purse.size, me.purse.size], [offer, 1, 2]);
            assert.deepEqual([await sent, (await heard).offer, me.offer], [{ ok: true, status: "applied" }, offer, offer]);

            await game.send.offer({ ...offer, until: 0 });
            assert.equal(me.offer.until, 0);
            const twice = await game.send.offer({ ...offer, votes: new Map([[6, true], [7, true]]) });
            assert.match(twice.reason, /^votes has the same key twice/);
            assert.throws(() => game.send.offer({ ...offer, lots: [] }), /offer.lots is an array of 0. Pass a Map of at most 2/);

            await game.send.raze();
            assert.deepEqual([instance.row[0], [...instance.keepers.keys()], me.offer.lots.get("ORE")[0].stall], [0, [second], 0]);
            game.close();
            """;

    @TempDir
    Path folder;

    private Server server;

    @BeforeEach
    void serve() {
        server = Server.builder().game(Market.GAME).host("127.0.0.1").port(0).start();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void onThePackedWire() throws Exception {
        play("packed", "client");

        JsonNode player = lastPlayer("--schema", "schema.json").get("fields");
        assertThat(player.get("motto")).hasToString("[]");
        assertThat(player.get("purse"))
                .hasToString("[{\"key\":\"__proto__\",\"value\":2},{\"key\":\"toString\",\"value\":1}]");
        assertThat(player.at("/offer/0/until")).hasToString("[0]");
    }

    @Test
    void onTheCatalogWire() throws Exception {
        play("catalog", "catalog-client");

        JsonNode lists = lastPlayer("--catalog", "catalog.json").get("lists");
        assertThat(lists.get("motto")).hasToString("[]");
        assertThat(lists.get("purse"))
                .hasToString("[{\"key\":\"__proto__\",\"value\":2},{\"key\":\"toString\",\"value\":1}]");
        assertThat(lists.at("/offer/0/votes")).hasToString("[{\"key\":1,\"value\":[]},{\"key\":6,\"value\":[false]}]");
    }

    private void play(String wire, String client) throws Exception {
        Files.writeString(folder.resolve("package.json"), "{\"type\": \"module\"}");
        Files.writeString(folder.resolve("play.js"), SCRIPT);
        Run.tickwire("generate", url() + "/market", "--wire", wire, "--out", folder)
                .succeeded();
        Run.program(folder, "node", "play.js", client, url(), Run.ROOT.resolve("package.json"))
                .succeeded();
    }

    private JsonNode lastPlayer(String option, String file) throws IOException {
        try (InputStream body = URI.create(url() + "/market/" + file).toURL().openStream()) {
            Files.copy(body, folder.resolve(file));
        }
        List<String> lines = Run.tickwire("decode", option, folder.resolve(file), folder.resolve("frames.txt"))
                .succeeded()
                .out()
                .lines()
                .toList();
        return JsonMapper.shared()
                .readTree(lines.get(lines.size() - 1))
                .get("objects")
                .valueStream()
                .filter(object -> object.get("type").asString().equals("player"))
                .findFirst()
                .orElseThrow();
    }

    private String url() {
        return "http://127.0.0.1:" + server.port();
    }
}
