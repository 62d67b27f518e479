package dev.tickwire.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private record Run(int exitCode, String output) {}

    @Test
    void theFirstSeedsPassAndPutEveryCaseToTheTestOnEveryFormat() {
        Simulator simulator = new Simulator(Director::play);
        Journal journal = new Journal();

        // Any change to the bytes or the timing deals new games, so the rarest case has no fixed seed.
        for (long seed = 1;
                seed <= Rules.COUNT || (seed <= 2000 && !journal.unseen().isEmpty());
                seed++) simulator.play(seed, journal, null);

        assertThat(journal.unseen()).isEmpty();
    }

    /** Hash codes and the order of {@code Map.of} differ between JVMs, and nothing may depend on them or on earlier seeds. */
    @Test
    void aSeedReplaysExactlyInAnotherJvm() throws Exception {
        Simulator used = new Simulator(Director::play);
        used.play(7 + Rules.COUNT, new Journal(), null);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process other = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "--seed",
                        "7")
                .redirectErrorStream(true)
                .start();
        String there = new String(other.getInputStream().readAllBytes(), UTF_8);

        Run here = run(used, "--seed", "7");

        assertThat(other.waitFor()).isZero();
        assertThat(here.output).isEqualTo(there).contains("RESUME", "Seed 7 passed. It sent ");
    }

    @Test
    void aRunPlaysTheSeedsThatItIsAskedFor() {
        Run run = run(new Simulator(Director::play), "--from", "40", "--seeds", "3");

        assertThat(run.exitCode).isZero();
        assertThat(run.output).contains("3 seeds passed (40 to 42)", "frame checked");
        assertThat(run(new Simulator(Director::play), "--seeds", "0").exitCode).isEqualTo(2);
    }

    @Test
    void aFailurePrintsItsSeedAndFailsTheSameWayWhenReplayed() {
        Consumer<Simulation> haunted = simulation -> {
            simulation.join(Dialect.PACKED_2, false);
            simulation.converge();
            // The oracle is not told of this, so to it the client shows a ghost.
            Arena<?> arena = simulation.stage.arena;
            arena.executor().execute(() -> arena.spawn(new Things.Banner(1000)));
            simulation.runFor(2000);
        };

        Run found = run(new Simulator(haunted), "--from", "5");
        Run replayed = run(new Simulator(haunted), "--seed", "5");

        assertThat(List.of(found.exitCode, replayed.exitCode)).containsOnly(1);
        assertThat(found.output)
                .startsWith("Seed 5 failed.")
                .contains("which is not in the world", "Replay it with: ./simulate --seed 5");
        assertThat(replayed.output).contains("JOIN player").endsWith(found.output);
    }

    private static Run run(Simulator simulator, String... arguments) {
        StringWriter output = new StringWriter();
        int exitCode = Main.run(simulator, new PrintWriter(output, true), arguments);
        return new Run(exitCode, output.toString());
    }
}
