package dev.tickwire.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Runs a brief soak, and tries the criteria that only a long one is held to. */
class SoakTest {
    private static final Vitals EMPTY = withInstances(0, 5);

    private final StringWriter said = new StringWriter();

    private int soak(String... arguments) {
        PrintWriter out = new PrintWriter(said, true);
        return new CommandLine(new Soak()).setOut(out).setErr(out).execute(arguments);
    }

    private static Vitals withInstances(long count, double heapMb) {
        return new Vitals(heapMb, 4, Map.of(Vitals.INSTANCES, count));
    }

    private static List<Vitals> heaps(double... megabytes) {
        return DoubleStream.of(megabytes)
                .mapToObj(heapMb -> new Vitals(heapMb, 4, Map.of(Vitals.VIEWERS, 80L)))
                .toList();
    }

    @Test
    void aBriefSoakPasses(@TempDir Path folder) {
        int status = soak("--minutes=0.12", "--bots=40", "--log=" + folder.resolve("server.log"));

        assertThat(said.toString()).endsWith("The soak passed." + System.lineSeparator());
        assertThat(status).isZero();
    }

    @Test
    void memoryMayRiseAsTheCrowdArrivesAndSpikeButNotClimb() {
        assertThat(Criteria.ofGrowth(EMPTY, heaps(5, 10, 15, 20, 21, 20, 22, 19, 20, 21, 40, 20)))
                .isEmpty();
        assertThat(Criteria.ofGrowth(EMPTY, heaps(5, 10, 15, 20, 20, 21, 21, 22, 22, 23, 23, 24)))
                .singleElement()
                .asString()
                .contains("live heap is not flat");
    }

    @Test
    void moreInstancesExcuseOnlyTheirShareOfMemory() {
        Vitals early = withInstances(100, 25);

        assertThat(Criteria.ofGrowth(EMPTY, List.of(early, early, early, withInstances(150, 36))))
                .isEmpty();
        assertThat(Criteria.ofGrowth(EMPTY, List.of(early, early, early, withInstances(150, 38))))
                .hasSize(1);
    }

    @Test
    void aCrowdThatNeverAllArrivedFails() {
        assertThat(Criteria.ofTurnout(100, heaps(9, 9, 9, 9))).isEmpty();
        assertThat(Criteria.ofTurnout(101, heaps(9, 9, 9, 9)))
                .singleElement()
                .asString()
                .contains("only 80 of the 101 bots");
    }

    @Test
    void aRunInWhichSomethingNeverHappenedFails() {
        Tally tally = new Tally();
        tally.count("cuts");

        assertThat(Criteria.ofCoverage(new Plan(Duration.ofMinutes(1), 100, 1), tally, heaps(9)))
                .contains("the run had no stalls", "the run had no resumes on TCP", "the run had no Seat objects")
                .doesNotContain("the run had no cuts", "the run had no Viewer objects");
    }

    @ParameterizedTest
    @CsvSource({
        "--minutes=0, Give --minutes from",
        "--minutes=NaN, Give --minutes from",
        "--bots=-1, Give --bots 8 or more",
        "--bots=2000000000, Raise ulimit",
        "--log=no/such/folder/log, a folder that exists"
    })
    void aBadFlagNamesItsFix(String flag, String fix) {
        assertThat(soak(flag)).isEqualTo(2);
        assertThat(said.toString()).contains(fix);
    }
}
