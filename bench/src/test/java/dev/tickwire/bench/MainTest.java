package dev.tickwire.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Shows that each kind of run works, at a small size. How fast they are is for the benchmark itself to say. */
class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @CsvSource({
        "match --engine --scale 0.04, engineUs, 32",
        "arena --engine --scale 0.1, engineUs, 100",
        "crowd --engine --scale 0.02, engineUs, 40",
        "crowd --scale 0.01, cpuUs, 20",
        "match --floor --frame-bytes 100 --scale 0.02, cpuUs, 16",
        "match --wire catalog --engine --scale 0.04, engineUs, 32",
        "crowd --wire catalog --scale 0.01, cpuUs, 20",
        "match --wire catalog --floor --scale 0.02, cpuUs, 16"
    })
    void aRunEndsWithItsFigures(String arguments, String cost, int viewers) {
        JsonNode figures = figuresOf(arguments + " --warmup 0.2 --seconds 1");

        assertThat(figures.get("viewers").asInt()).isEqualTo(viewers);
        if (cost.equals("engineUs"))
            assertThat(figures.get("updatesPerS").asDouble()).isEqualTo(20);
        assertThat(figures.propertyNames()).contains(cost, "p99GapMs");
        for (String name : List.of("bytes", "updatesPerS", "rssMb", "liveHeapMb")) {
            assertThat(figures.get(name).asDouble()).as(name).isPositive();
        }
    }

    @ParameterizedTest
    @CsvSource({"'', 30", "' --players 0', 0"})
    void idleSeatsItsPlayersAndGivesAShareOfACore(String players, int viewers) {
        JsonNode figures = figuresOf("idle --scale 0.002 --warmup 0 --seconds 0.2" + players);

        assertThat(figures.get("instances").asInt()).isEqualTo(10);
        assertThat(figures.get("viewers").asInt()).isEqualTo(viewers);
        assertThat(figures.get("coreShare").isNumber()).isTrue();
    }

    @Test
    void aCrowdThatIsScaledUpFitsItsRanges() {
        // A position that was clamped would fail the witnesses' audit.
        JsonNode figures = figuresOf("crowd --engine --scale 2 --warmup 0 --seconds 0.1");

        assertThat(figures.get("viewers").asInt()).isEqualTo(4000);
        assertThat(figures.get("allocatedBytes").isNumber()).isTrue();
    }

    @Test
    void theMeasuredJvmTakesFlagsAndIsProfiled(@TempDir Path folder) throws IOException {
        Path profile = folder.resolve("run.jfr");

        figuresOf("match --floor --frame-bytes 9 --scale 0.02 --warmup 0 --seconds 0.5"
                + " --jvm-flag=-Xlog:gc --jvm-flag=-Dmark=1 --profile " + profile);

        assertThat(RecordingFile.readAllEvents(profile))
                .filteredOn(event -> event.getEventType().getName().equals("jdk.JVMInformation"))
                .extracting(event -> event.getString("jvmArguments"))
                .first(STRING)
                .contains(Jvm.RECOMMENDED_FLAGS)
                .endsWith("-Xlog:gc -Dmark=1");
    }

    @ParameterizedTest
    @CsvSource({
        "lobby, There is no scene lobby",
        "crowd --scale 11, up to 10",
        "idle --engine, only on the real server",
        "match --players 2, --players is for idle",
        "match --frame-bytes 100, --frame-bytes is for --floor",
        "match --profile no/such/folder.jfr, a folder that exists",
        "match --wire morse, There is no wire morse",
        "match --seconds 0, --seconds more than 0",
        "match --engine --floor, mutually exclusive"
    })
    void aBadArgumentIsNamed(String arguments, String message) {
        assertThat(run(arguments)).isEqualTo(2);
        assertThat(err.toString()).contains(message);
    }

    private JsonNode figuresOf(String arguments) {
        // These runs are over before the optimizing compiler pays for itself.
        assertThat(run("--jvm-flag=-XX:TieredStopAtLevel=1 " + arguments))
                .as(err.toString())
                .isZero();
        JsonNode figures = JsonMapper.shared().readTree(out.toString());
        assertThat(figures.get("valid").asBoolean()).isTrue();
        return figures;
    }

    private int run(String arguments) {
        return new CommandLine(new Main())
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments.split(" ", -1));
    }
}
