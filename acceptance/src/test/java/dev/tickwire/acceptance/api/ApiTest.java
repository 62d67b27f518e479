package dev.tickwire.acceptance.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.acceptance.Tsc;
import dev.tickwire.cli.Tickwire;
import dev.tickwire.examples.demo.Demo;
import dev.tickwire.internal.cli.Main;
import dev.tickwire.server.Server;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Holds the public surface to the dumps in api/, so that any change to it is deliberate. */
class ApiTest {
    private static final Path ROOT = Path.of(System.getProperty("tickwire.root"));
    private static final Path FOUND = ROOT.resolve("acceptance/target/api");

    /** The least game that shows how generated names are formed. */
    static final class Sample extends Instance<Sample.Join, Sample.Pawn> {
        static final Game GAME = Game.builder("sample", Sample.class, Sample::new)
                .events(Moved.class)
                .build();

        enum Phase {
            OPEN,
            OVER
        }

        record Join(boolean isNew) {}

        record Move(int steps) {}

        record Moved(int steps) {}

        static final class Pawn extends Player {
            @Sync int square;
            @Sync(to = Sync.Audience.OWNER) int card;
        }

        @Sync Phase phase = Phase.OPEN;

        @Override
        protected Pawn onJoin(Arrival<Join> arrival) {
            return new Pawn();
        }

        @Command
        void move(Pawn pawn, Move move) {
            pawn.square += move.steps();
        }
    }

    private static void assertIsDumped(String name, String found) throws IOException {
        Files.writeString(Files.createDirectories(FOUND).resolve(name), found);
        assertThat(FOUND.resolve(name))
                .as("The API has changed. If that is meant, and breaks nobody, run: cp acceptance/target/api/* api/")
                .hasSameTextualContentAs(ROOT.resolve("api").resolve(name), UTF_8);
    }

    @Test
    void java() throws IOException {
        assertIsDumped("java.txt", JavaApi.dump());
    }

    @Test
    void typeScript(@TempDir Path folder) throws Exception {
        Tsc.assertPasses(ROOT, "-p web/npm --emitDeclarationOnly --removeComments --outDir acceptance/target/npm");
        StringBuilder dump = new StringBuilder();
        for (String entry : List.of("package", "client/api", "client/link-simulator", "react/api", "store/api")) {
            dump.append("// @tickwire/client: %s\n".formatted(entry))
                    .append(Files.readString(ROOT.resolve("acceptance/target/npm/" + entry + ".d.ts")))
                    .append("\n");
        }
        for (String wire : List.of("packed", "catalog"))
            Tickwire.main(
                    new String[] {"generate", Sample.class.getName(), "--wire", wire, "--out", folder.toString()});
        try (Stream<Path> files = Files.list(folder)) {
            dump.append("// tickwire generate: ")
                    .append(files.map(file -> file.getFileName().toString())
                            .sorted()
                            .collect(joining(" ")))
                    .append("\n");
        }
        for (String file : List.of("client.d.ts", "catalog-client.d.ts")) {
            dump.append("\n// %s\n".formatted(file))
                    .append(Files.readString(folder.resolve(file)).replaceAll("(?m)^\\s*(//.*|/?\\*.*|)\n", ""));
        }
        assertIsDumped("typescript.txt", dump.toString());
    }

    @Test
    void flags() throws IOException {
        String commands = help("--help").split("Commands:", 2)[1].split("\n\n", 2)[0];
        String ofTickwire = matches("(?m)(?<=^  )[a-z]+", commands)
                .map(command -> flagsIn("tickwire " + command, help(command, "--help")))
                .collect(joining());
        assertIsDumped("flags.txt", ofTickwire + flagsIn("demo", new CommandLine(new Demo()).getUsageMessage()));
    }

    private static String help(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(Main.run(InputStream.nullInputStream(), out, out, arguments)).isZero();
        return out.toString(UTF_8);
    }

    private static String flagsIn(String command, String help) {
        return matches("(?m)(?<=^ {2,7})(-\\w+, )?--\\S+", help).collect(joining("\n  ", command + "\n  ", "\n"));
    }

    private static Stream<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .sorted();
    }

    @Test
    @SuppressWarnings("try") // Its meters are there while it runs.
    void metrics() throws IOException {
        MeterRegistry registry = new SimpleMeterRegistry();
        try (Server server =
                Server.builder().game(Sample.GAME).port(0).metrics(registry).start()) {
            assertIsDumped(
                    "metrics.txt",
                    registry.getMeters().stream()
                            .map(Meter::getId)
                            .map(id -> "%s %s %s\n"
                                    .formatted(id.getName(), id.getType().name().toLowerCase(Locale.ROOT), tagsOf(id)))
                            .sorted()
                            .collect(joining()));
        }
    }

    private static String tagsOf(Meter.Id id) {
        return id.getTags().stream()
                .map(tag -> tag.getKey() + "=" + tag.getValue())
                .collect(joining(",", "{", "}"));
    }
}
