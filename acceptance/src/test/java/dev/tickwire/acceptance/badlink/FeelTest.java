package dev.tickwire.acceptance.badlink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.acceptance.HashedSchema;
import dev.tickwire.internal.Bridge;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Two pages fly for two minutes, each over its own link with a round trip of 150 ms and ±30 ms of jitter each way. */
class FeelTest {
    private static final long SEED = Long.getLong("tickwire.seed", 1);

    /**
     * What one page drew.
     *
     * @param leastPace of the other ship in any frame, along its heading and as a share of its speed
     * @param greatestPace likewise, in any direction
     */
    record Log(int presses, int answeredAtOnce, int frames, double leastPace, double greatestPace, double rttMs) {}

    private final Dogfight dogfight = new Dogfight();
    private final Game game = dogfight.game();

    private List<Log> fly(String wire, boolean predicts, int seconds) throws Exception {
        String schema = wire.equals("packed")
                ? HashedSchema.json(Bridge.get().model(game).schema())
                : "";
        try (Pages pages = new Pages(new Network(game, 75, 30, SEED), SEED)) {
            pages.call("joinAsPilot", 0, schema, predicts);
            pages.call("joinAsPilot", 1, schema, predicts);
            pages.runFor(seconds * 1000L);
            return Stream.of(0, 1)
                    .map(number -> JsonMapper.shared().treeToValue(pages.call("log", number), Log.class))
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"packed", "catalog"})
    void playFeelsLocal(String wire) throws Exception {
        List<Log> logs = fly(wire, true, 120);

        System.out.printf(
                "%s: %d of %d beams hit, and %d with no compensation; %s%n",
                wire, dogfight.hits, dogfight.beams, dogfight.hitsWithNoCompensation, logs);
        for (Log log : logs) {
            assertThat(log.answeredAtOnce()).isEqualTo(log.presses()).isGreaterThan(50);
            assertThat(log.frames()).isGreaterThan(7000);
            assertThat(log.leastPace()).isGreaterThan(0.75);
            assertThat(log.greatestPace()).isLessThan(1.25);
            assertThat(log.rttMs()).isBetween(90.0, 220.0);
        }
        assertThat(dogfight.beams).isGreaterThan(500);
        assertThat(dogfight.hits).isGreaterThanOrEqualTo(dogfight.beams * 95 / 100);
        assertThat(dogfight.hitsWithNoCompensation).isLessThan(dogfight.beams / 3);
    }

    @Test
    void withNoPredictionAShipDoesNotAnswerAtOnce() throws Exception {
        for (Log log : fly("packed", false, 20)) {
            assertThat(log.presses()).isGreaterThan(5);
            assertThat(log.answeredAtOnce()).isZero();
        }
    }
}
