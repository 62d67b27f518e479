package dev.tickwire.acceptance.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 10, unit = TimeUnit.MINUTES)
class FuzzTest {
    private static final int RUNS = 3000;

    /** What the engine's code covers depends on the JVM's hashes, and the run would no longer follow from its seed. */
    private static final String GUIDES = "dev.tickwire.internal.wire.**";

    @Test
    void everyParserTakesOrRefusesWhatJazzerMakesOfItsSeeds() throws Exception {
        Path folder = Files.createDirectories(Path.of("target/fuzz-test").toAbsolutePath());
        Process jazzer = Fuzz.jazzer(
                        folder,
                        Fuzz.ALL,
                        GUIDES,
                        List.of("-XX:TieredStopAtLevel=1"),
                        List.of("-seed=1", "-runs=" + RUNS))
                .redirectErrorStream(true)
                .start();
        String log = new String(jazzer.getInputStream().readAllBytes(), UTF_8)
                .replaceAll("(?m)^(INFO: Instr|#\\d+).*\n", "");

        assertThat(jazzer.waitFor())
                .as("Replay the finding with ./fuzz --replay FILE%n%s", log)
                .isZero();
        assertThat(log).contains("Done " + RUNS + " runs");
        for (String name : Fuzz.ALL) {
            assertThat(log).containsPattern("(?m)^" + name + " +accepted +[1-9]\\d* +refused +[1-9]");
        }
    }
}
