package dev.tickwire.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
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
        "match --floor --scale 0.02, cpuUs, 16",
        "match --wire catalog --engine --scale 0.04, engineUs, 32",
        "crowd --wire catalog --scale 0.01, cpuUs, 20",
        "match --wire catalog --floor --scale 0.02, cpuUs, 16"
    })
    void aRunEndsWithItsFigures(String arguments, String cost, int viewers) {
        assertThat(run(arguments + " --warmup 0.2 --seconds 1"))
                .as(err.toString())
                .isZero();

        JsonNode figures = JsonMapper.shared().readTree(out.toString());
        assertThat(figures.get("valid").asBoolean()).isTrue();
        assertThat(figures.get("viewers").asInt()).isEqualTo(viewers);
        if (cost.equals("engineUs"))
            assertThat(figures.get("updatesPerS").asDouble()).isEqualTo(20);
        assertThat(figures.propertyNames()).contains(cost, "p99GapMs");
        for (String name : List.of("bytes", "updatesPerS", "rssMb", "liveHeapMb")) {
            assertThat(figures.get(name).asDouble()).as(name).isPositive();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "lobby, There is no scene lobby",
        "crowd --scale 2, up to 1",
        "match --wire morse, There is no wire morse",
        "match --seconds 0, --seconds more than 0",
        "match --engine --floor, mutually exclusive"
    })
    void aBadArgumentIsNamed(String arguments, String message) {
        assertThat(run(arguments)).isEqualTo(2);
        assertThat(err.toString()).contains(message);
    }

    private int run(String arguments) {
        return new CommandLine(new Main())
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments.split(" ", -1));
    }
}
