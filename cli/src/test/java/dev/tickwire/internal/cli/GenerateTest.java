package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.server.Server;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateTest {
    @TempDir
    Path folder;

    static final class Two {
        static final Game FIRST = Duel.GAME;

        static Game second() {
            return Game.builder("second", Duel.class, Duel::new).build();
        }
    }

    static final class Broken {
        static final Game GAME =
                Game.builder("broken", Duel.class, Duel::new).tickRate(0).build();
    }

    static final class Unready {
        static Game unset;

        @SuppressWarnings("DoNotCallSuggester")
        static Game fromDatabase() {
            throw new IllegalStateException("no database");
        }
    }

    @Test
    void aServerItsSchemaAndItsClassesGiveTheSameFiles() throws IOException {
        try (Server server = serve()) {
            String url = "http://127.0.0.1:" + server.port() + "/duel";
            Path schema = Files.write(folder.resolve("schema.json"), get(url + "/schema.json"));

            Path first = generate(url);

            assertThat(first.resolve("client.js")).hasBinaryContent(get(url + "/client.js"));
            assertThat(first.resolve("store.js")).hasBinaryContent(get(url + "/store.js"));
            assertThat(first.resolve("tickwire.d.ts"))
                    .hasSameBinaryContentAs(Run.ROOT.resolve("web/src/client/api.ts"));
            for (Object source : List.of(
                    schema,
                    Duel.class.getName(),
                    Two.class.getName() + "#FIRST",
                    url + "/",
                    url + "/schema.json",
                    url.replace("http", "ws"))) {
                Path other = generate(source);
                assertThat(other.resolve("client.js")).hasSameBinaryContentAs(first.resolve("client.js"));
                assertThat(other.resolve("client.d.ts")).hasSameBinaryContentAs(first.resolve("client.d.ts"));
            }
        }
    }

    @Test
    void theClientPlaysInNode() throws Exception {
        Path out = generate(Duel.class.getName());
        Files.writeString(out.resolve("package.json"), "{\"type\": \"module\"}");
        Files.writeString(out.resolve("play.js"), """
                import { createRequire } from "node:module";
                import { connect } from "./client.js";

                const [url, root] = process.argv.slice(2);
                const WebSocket = createRequire(root)("ws");
                const game = await connect({ name: "Zoë", side: "BLUE" }, { url, WebSocket });
                const lay = { spot: { x: -1.25, floor: 7 }, code: Uint8Array.of(1, 255) };
                console.log(JSON.stringify([await game.send.lay(lay), await game.send.lay(lay)]));
                const { me, instance, entities, tick } = game.latest;
                const [trap] = entities.Trap;
                console.log(me.name, me.side, me.traps, instance.spots[0].x, instance.spots[0].floor);
                console.log(trap.owner === me.id, trap.laid <= tick, trap.code instanceof Uint8Array, ...trap.code);
                const taunt = await new Promise((heard) => { game.on("Taunt", heard); game.send.taunt(); });
                console.log(taunt.by === me.id, taunt.loud);
                game.close();
                """);

        try (Server server = serve()) {
            Run run = Run.program(
                    out, "node", "play.js", "http://127.0.0.1:" + server.port(), Run.ROOT.resolve("package.json"));

            assertThat(run.succeeded().out().lines())
                    .containsExactly(
                            "[{\"ok\":true,\"status\":\"applied\"},{\"ok\":false,\"status\":\"refused\",\"reason\":\"no traps left\"}]",
                            "Zoë BLUE 0 -1.25 7",
                            "true true true 1 255",
                            "true true");
        }
    }

    @Test
    void aClassPathTakesFoldersAndJars() throws IOException {
        Path classes = folder.resolve("my classes");
        Path source = Files.writeString(folder.resolve("Solo.java"), """
                import dev.tickwire.*;

                public class Solo extends Instance<Solo.Join, Pawn> {
                    record Join() {}
                    @Override protected Pawn onJoin(Arrival<Join> arrival) { return new Pawn(); }
                    private static Game game() { return Game.builder("solo", Solo.class, Solo::new).build(); }
                }

                class Pawn extends Player { @Sync boolean promoted; }
                """);
        Path lib = Files.createDirectory(folder.resolve("lib"));
        tool("javac", "-cp", System.getProperty("java.class.path"), "-d", classes.toString(), source.toString());
        tool("jar", "cf", lib.resolve("pawn.jar").toString(), "-C", classes.toString(), "Pawn.class");
        Files.delete(classes.resolve("Pawn.class"));

        Run.tickwire("generate", "Solo", "-cp", classes + File.pathSeparator + lib + "/*", "--out", folder)
                .succeeded();

        assertThat(folder.resolve("client.d.ts")).content().contains("readonly promoted: boolean;");
        assertThat(Run.tickwire("generate", "Solo", "-cp", classes, "--out", folder)
                        .failure())
                .contains("Solo: it needs the class Pawn");
    }

    @Test
    void aClassThatGivesNoOneGameSaysWhy() {
        assertThat(failure("com.example.Absent")).contains("no such file or class", "--class-path");
        assertThat(failure("java.lang.String")).contains("it has no static Game field");
        assertThat(failure(Two.class.getName())).contains("[FIRST, second]", "Two#FIRST");
        assertThat(failure(Two.class.getName() + "#third")).contains("no game third", "[FIRST, second]");
        assertThat(failure(Broken.class.getName())).contains("tickRate").doesNotContain("Exception");
        assertThat(failure(Unready.class.getName() + "#unset")).endsWith("unset is null");
        assertThat(failure(Unready.class.getName() + "#fromDatabase")).contains("no database", "GenerateTest.java:");
    }

    @Test
    void aSourceThatGivesNoSchemaSaysWhy() throws IOException {
        try (Server server = serve()) {
            String base = "127.0.0.1:" + server.port();

            assertThat(failure("http://" + base + "/dual")).contains("/dual/schema.json: the server has no such game");
            assertThat(failure("http://" + base)).contains("it names no game");
            assertThat(failure(base + "/duel")).contains("it must start with http://");
        }
        assertThat(failure("absent.json")).isEqualTo("tickwire: absent.json: no such file");
        assertThat(failure(Files.writeString(folder.resolve("s.json"), "{}")))
                .contains("s.json: schema.game is missing");
    }

    @Test
    void aFileWhereTheFolderShouldBeIsLeftAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("client"), "mine");

        assertThat(Run.tickwire("generate", Duel.class.getName(), "--out", file).failure())
                .endsWith("not a folder");
        assertThat(file).hasContent("mine");
    }

    private Path generate(Object source) throws IOException {
        Path out = Files.createTempDirectory(folder, "out").resolve("src/duel");
        assertThat(Run.tickwire("generate", source, "--out", out).succeeded().err())
                .isEmpty();
        return out;
    }

    private String failure(Object source) {
        String error = Run.tickwire("generate", source, "--out", folder.resolve("unwritten"))
                .failure();
        assertThat(folder.resolve("unwritten")).doesNotExist();
        return error;
    }

    private static Server serve() {
        return Server.builder().game(Duel.GAME).host("127.0.0.1").port(0).start();
    }

    private static byte[] get(String url) throws IOException {
        try (InputStream body = URI.create(url).toURL().openStream()) {
            return body.readAllBytes();
        }
    }

    private static void tool(String name, String... args) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, args))
                .isZero();
    }
}
