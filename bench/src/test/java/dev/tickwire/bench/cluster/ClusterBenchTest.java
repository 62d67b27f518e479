package dev.tickwire.bench.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the benchmark briefly, on real processes. It holds the counts to bounds, and no time. */
class ClusterBenchTest {
    private final StringWriter said = new StringWriter();

    private int bench(String... arguments) {
        PrintWriter out = new PrintWriter(said, true);
        return new CommandLine(new ClusterBench()).setOut(out).setErr(out).execute(arguments);
    }

    @Test
    void aBriefRunCountsWhatAJoinCosts() {
        List<ProcessHandle> before = ProcessHandle.current().children().toList();

        int status = bench(
                "--instances=6,600",
                "--at-once=16",
                "--rounds=1",
                "--warmup=1",
                "--seconds=0.3",
                "--jvm-flag=-XX:+UseSerialGC",
                "--jvm-flag=-XX:TieredStopAtLevel=1");

        assertThat(status).as(said.toString()).isZero();
        List<String> lines = said.toString().lines().toList();
        JsonNode json = JsonMapper.shared().readTree(lines.get(lines.size() - 1));
        List<JsonNode> rows = json.path("rows").valueStream().toList();
        assertThat(json.path("valid").asBoolean()).isTrue();
        assertThat(rows).hasSize(12).allSatisfy(row -> {
            assertThat(row.path("joinsPerS").asDouble()).isPositive();
            assertThat(row.path("p50Ms").asDouble())
                    .isPositive()
                    .isLessThanOrEqualTo(row.path("p99Ms").asDouble());
        });
        assertThat(rows)
                .filteredOn(row -> row.path("nodes").asInt() == 1)
                .hasSize(6)
                .allSatisfy(row -> {
                    assertThat(row.path("hops").asDouble()).isZero();
                    assertThat(row.path("redisCommands").asDouble()).isZero();
                });
        assertThat(rows)
                .filteredOn(row -> row.path("nodes").asInt() == 3)
                .allSatisfy(ClusterBenchTest::assertIsAClusters);
        assertThat(lines)
                .filteredOn(line -> line.startsWith("| a room | 3 nodes | 600 | "))
                .hasSize(1);
        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    }

    /** Each knock is one script. The upper bounds leave room for reports and heartbeats, but not for a command for each instance. */
    private static void assertIsAClusters(JsonNode row) {
        double hops = row.path("hops").asDouble();
        switch (row.path("join").asString()) {
            case "room" -> assertThat(hops).as("%s", row).isBetween(0.1, 1.0);
            case "new_room" -> assertThat(hops).as("%s", row).isZero();
            default -> assertThat(hops).as("%s", row).isLessThanOrEqualTo(1);
        }
        double sent = row.path("redisCommands").asDouble();
        assertThat(sent).as("%s", row).isBetween(0.99 + hops, 10.0);
        assertThat(row.path("redisCommandsInScripts").asDouble()).as("%s", row).isBetween(sent, 100.0);
        assertThat(row.path("redisCpuUs").asDouble()).isPositive();
    }

    @Test
    void aRowIsTheMedianOfItsRoundsAndAFaultSpoilsTheRun() {
        Results results = new Results("Redis 7");
        Results.Row row = new Results.Row(JoinKind.ROOM, 1, 9000);
        for (double value : List.of(9000.0, 10.0, 1200.0)) results.add(row, allAt(value));
        results.fault(row, "one was refused");

        assertThat(results.toMarkdown())
                .endsWith("| a room | one server | 9,000 | 1,200 | 1,200 | 1,200 | 1,200 | – | – | – | – |");
        assertThat(results.toJson()).contains("\"joinsPerS\":1200.0").endsWith("\"valid\":false}");
    }

    private static Map<Figure, Double> allAt(double value) {
        return Stream.of(Figure.values()).collect(Collectors.toMap(figure -> figure, figure -> value));
    }

    @ParameterizedTest
    @CsvSource({
        "'--instances=10,1', Give --instances from 2",
        "--at-once=0, Give --at-once from 1",
        "--rounds=0, Give --rounds 1",
        "--warmup=-1, Give --warmup from 0",
        "--seconds=NaN, Give --seconds from 0.1"
    })
    void anUnfitFlagIsRefusedWithItsRange(String flag, String advice) {
        assertThat(bench(flag)).isEqualTo(2);
        assertThat(said.toString()).startsWith(advice);
    }
}
