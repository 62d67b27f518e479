package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.cli.Change.Verdict;
import dev.tickwire.server.Server;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds each verdict to what a real client of a game's first version does on a real server of a later one. */
@Execution(ExecutionMode.CONCURRENT)
class CompatibilityTest {
    private static final String FIRST = """
            import dev.tickwire.*;
            import java.util.*;
            import org.jspecify.annotations.Nullable;

            public final class Yard extends Instance<Yard.Join, Yard.Hand> {
                static final Game GAME = Game.builder("yard", Yard.class, Yard::new).entities(Crate.class).events(Thud.class)
                        .tickRate(200).sendRate(200).build();
                enum Side { RED, BLUE }
                enum Gait { WALK, RUN }
                enum Mood { CALM, CROSS }
                record Join(@MaxSize(bytes = 8) String name, @Range(min = 1, max = 9) int level, Side side) {}
                record Move(@Range(min = -5, max = 5) int dx, @Range(min = 0, max = 1, decimals = 1) double power,
                        @MaxSize(bytes = 8) String note, @MaxSize(items = 3) List<Integer> path, Gait gait) {}
                record Thud(int force) { Thud() { this(1); } }
                record Home(int floor) { Home() { this(1); } }
                static final class Crate extends Entity { @Sync boolean open; }
                static final class Hand extends Player {
                    @Sync @Range(min = 0, max = 100) int hp = 50;
                    @Sync double speed = 1;
                    @Sync @MaxSize(bytes = 8) String title = "";
                    @Sync Mood mood = Mood.CALM;
                    @Sync @MaxSize(items = 4) List<Integer> scores = List.of(1, 2);
                    @Sync Home home = new Home();
                    @Sync(to = Sync.Audience.OWNER) int coins;
                }
                @Sync int round;

                @Override protected void onCreate(Creation creation) { spawn(new Crate()); spawn(new Hand()); }
                @Override protected Hand onJoin(Arrival<Join> arrival) { return new Hand(); }
                @Command void wave(Hand hand) {}
                @Command void move(Hand hand, Move move) {
                    events().toAll(new Thud());
                    if (!move.toString().contains("RUN")) return;
                    hand.mood = Mood.values()[Mood.values().length - 1];
                    hand.title = "the longest title";
                    // more
                }
            }
            """;

    @TempDir
    static Path folder;

    private static URLClassLoader versions;
    private static Path firstSchema;

    /** The edits are pairs of a text and its replacement. */
    record Version(String name, List<String> edits) {
        String className() {
            return "v." + name.replace(' ', '_') + ".Yard";
        }

        String source() {
            String source = FIRST;
            for (int i = 0; i < edits.size(); i += 2) {
                assertThat(source).contains(edits.get(i));
                source = source.replace(edits.get(i), edits.get(i + 1));
            }
            return "package " + className().replace(".Yard", ";") + source;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Version> versions() {
        return List.of(
                version("the same"),
                version("another name", "\"yard\"", "\"garden\""),
                version("another tick rate", "(200)", "(100)"),
                version("kinds", ".build()", ".kinds(\"tool\").build()"),
                version(
                        "additions everywhere",
                        "@Sync int round;",
                        "@Sync int round; @Sync int more; @Command void jump(Hand hand) {} record Bang() {}",
                        "Side side)",
                        "Side side, @Range(min = 5, max = 6) int rank)",
                        "Gait gait)",
                        "Gait gait, @Range(min = 5, max = 6) int effort)",
                        "Thud.class",
                        "Thud.class, Bang.class",
                        "RED, BLUE",
                        "GREEN, BLUE, RED"),
                version("higher caps", "bytes = 8", "bytes = 20", "items = 3", "items = 9", "items = 4", "items = 9"),
                version("lower caps on state", "8) String title", "2) String title", "items = 4", "items = 1"),
                version("a shorter name", "8) String name", "4) String name"),
                version("a shorter note", "8) String note", "4) String note"),
                version("a shorter path", "items = 3", "items = 2"),
                version(
                        "wider ranges",
                        "max = 100",
                        "max = 999",
                        "max = 9)",
                        "max = 20)",
                        "decimals = 1",
                        "decimals = 3"),
                version("a narrower param", "min = -5, max = 5", "min = -1, max = 1"),
                version("a narrower join field", "max = 9)", "max = 5)"),
                version("a new mood", "CALM, CROSS", "CALM, CROSS, WILD"),
                version("a mood less", "CALM, CROSS", "CALM"),
                version("a gait less", "WALK, RUN", "WALK"),
                version("a side less", "RED, BLUE", "RED"),
                version("less to send", ", Side side", "", "@MaxSize(bytes = 8) String note,", ""),
                version("a renamed field", "int hp", "int health"),
                version("a renamed field of a record", "int floor", "int storey"),
                version("a renamed field of an event", "int force", "int might"),
                version("a renamed command", "void wave", "void greet"),
                version("a renamed entity", "Crate", "Box"),
                version("a renamed event", "Thud", "Bump"),
                version("a field made public", "@Sync(to = Sync.Audience.OWNER) int coins", "@Sync int coins"),
                version("a field made private", "@Sync double speed", "@Sync(to = Sync.Audience.OWNER) double speed"),
                version(
                        "a field made nullable",
                        "@Sync Home home",
                        "@Sync @Nullable Home home",
                        "// more",
                        "hand.home = null;"),
                version(
                        "widened types",
                        "double speed",
                        "int speed",
                        "5) int dx",
                        "5, decimals = 1) double dx",
                        "Gait gait",
                        "@MaxSize(bytes = 4) String gait"),
                version("a whole field made real", "@Sync int round;", "@Sync double round = 0.5;"),
                version("a real param made whole", ", decimals = 1) double power", ") int power"),
                version(
                        "a list made a map",
                        "List<Integer> scores = List.of(1, 2)",
                        "Map<Integer, Integer> scores = Map.of(1, 2)"),
                version("a join field of another type", "@Range(min = 1, max = 9) int level", "boolean level"),
                version("lag compensation", "Move move)", "Move move, Past seen)"));
    }

    @BeforeAll
    static void compile() throws IOException {
        List<String> args = new ArrayList<>(
                List.of("-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path")));
        for (Version version : versions()) {
            Path source =
                    Files.createDirectory(folder.resolve(version.className())).resolve("Yard.java");
            args.add(Files.writeString(source, version.source()).toString());
        }
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, args.toArray(String[]::new)))
                .isZero();
        versions = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        firstSchema = folder.resolve("first.json");
        Run.tickwire("schema", versions().get(0).className(), "-cp", folder, "--save", firstSchema)
                .succeeded();
    }

    @AfterAll
    static void unload() throws IOException {
        versions.close();
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theVerdictIsWhatAnOldClientMeets(Version version) throws Exception {
        java.lang.reflect.Field game = versions.loadClass(version.className()).getDeclaredField("GAME");
        game.setAccessible(true);

        Run run = Run.tickwire("schema", versions().get(0).className(), version.className(), "-cp", folder, "--json");

        JsonNode verdicts = JsonMapper.shared().readTree(run.out());
        boolean allPlay = true;
        try (Server server =
                Server.builder().game((Game) game.get(null)).port(0).maxLoad(1).start()) {
            for (Wire wire : Wire.values()) {
                Verdict met = new OldClient(
                                "http://127.0.0.1:" + server.port() + "/yard", Files.readString(firstSchema), wire)
                        .play();
                assertThat(verdicts.get(Units.word(wire)).asString())
                        .as("%s: %s", wire, run.out())
                        .isEqualTo(Units.word(met));
                allPlay &= met == Verdict.COMPATIBLE;
            }
        }
        assertThat(run.status()).isEqualTo(allPlay ? 0 : 3);
        assertThat(verdicts.get("changes").isEmpty()).isEqualTo(version.edits().isEmpty());
    }

    private static Version version(String name, String... edits) {
        return new Version(name, List.of(edits));
    }
}
