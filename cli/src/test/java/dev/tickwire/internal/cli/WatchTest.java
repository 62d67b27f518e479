package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Execution(ExecutionMode.CONCURRENT)
class WatchTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"packed, schema", "catalog, catalog", "tcp, catalog"})
    void whatItSavesDecodesToWhatItPrinted(String way, String description) {
        Path frames = folder.resolve("frames.txt");
        Run watched;
        try (Fair.Served fair = new Fair.Served(0)) {
            watched = fair.run("watch", way, "--json", "-n", 8, "--save", frames, "--join", "name=" + Fair.HOSTILE)
                    .succeeded();
        }
        String command = "decode --%1$s %2$s.%1$s.json %2$s".formatted(description, frames);

        Run decoded = Run.tickwire((Object[]) command.split(" ", -1)).succeeded();

        assertThat(watched.err()).contains("tickwire " + command);
        assertThat(decoded.out()).isEqualTo(watched.out()).hasLineCount(8).doesNotContainPattern(TerminalTest.OBEYED);
        JsonNode first =
                JsonMapper.shared().readTree(decoded.out().lines().findFirst().orElseThrow());
        assertThat(first.findValue("name").asString()).isEqualTo(Fair.HOSTILE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"packed", "catalog", "tcp"})
    void itPrintsWhatAppearsChangesLeavesAndHappens(String way) {
        try (Fair.Served fair = new Fair.Served(0)) {
            Run run = fair.run("watch", way, "-n", 12, "--join", "name=Zoë").succeeded();

            assertThat(run.out())
                    .containsPattern("\\d+ \\+ me friend=0 id=\\d+ name=\"Zoë\" x=500 y=500\n")
                    .containsPattern("(?s)\\+ (Balloon#\\d+) height=\\d.* ~ \\1 height=\\d\n.* - \\1\n")
                    .containsPattern("\\d+ ! Bell words=\".*forged.*\"\n")
                    .doesNotContainPattern(TerminalTest.OBEYED);
            assertThat(run.out().lines()).allMatch(line -> line.matches(" *\\d+ [-+~!] .+"));
        }
    }

    @Test
    void onlyLeavesOutTheOtherTypes() {
        try (Fair.Served fair = new Fair.Served(0)) {
            assertThat(fair.run("watch", "packed", "--only", "player", "-d", "100ms")
                            .succeeded()
                            .out())
                    .contains("+ me")
                    .hasLineCount(1);
            assertThat(fair.run("watch", "packed", "--only", "Baloon").failure())
                    .contains("no type Baloon", "Balloon");
        }
    }

    @Test
    void aRefusedJoinLeavesAnEarlierRecordingAlone() throws IOException {
        Path frames = Files.writeString(folder.resolve("frames.txt"), "earlier");
        try (Fair.Served fair = new Fair.Served(0)) {
            assertThat(fair.run("watch", "catalog", "--token", "bad", "--save", frames)
                            .failure())
                    .isEqualTo("tickwire: could not join: " + TerminalTest.TAMED + " (code 4321)");
            assertThat(frames).hasContent("earlier");
            assertThat(fair.run("watch", "packed", "--save", folder.resolve("no/frames.txt"))
                            .failure())
                    .endsWith("no: no such folder");
        }
    }

    @Test
    void aServerThatStopsIsAFailureWithItsCode() throws Exception {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Fair.Served fair = new Fair.Served(0);
        OutputStream stopsTheServer = new OutputStream() {
            @Override
            public void write(int b) {
                fair.close();
            }
        };

        int status = Main.run(InputStream.nullInputStream(), stopsTheServer, err, "watch", fair.url, "--wire=catalog");

        assertThat(status).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("tickwire: the connection ended: ", "(code 1001)");
    }

    @Test
    void aClosedPipeEndsItQuietlyAndGivesUpTheSeat() throws Exception {
        try (Fair.Served fair = new Fair.Served(0)) {
            Process watch = Run.process("watch", fair.url).start();
            try {
                try (BufferedReader out = watch.inputReader(UTF_8)) {
                    assertThat(out.readLine()).endsWith("+ instance");
                }

                assertThat(watch.waitFor()).isZero();
                assertThat(watch.errorReader(UTF_8).lines())
                        .singleElement()
                        .asString()
                        .startsWith("Joined instance");
                assertThat(fair.log.happenings.take()).isEqualTo("LEFT");
            } finally {
                watch.destroyForcibly();
            }
        }
    }
}
