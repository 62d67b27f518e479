package dev.tickwire.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CadenceTest {
    private static final long MS = 1_000_000;

    @Test
    void latenessNeverAddsUp() {
        Cadence cadence = new Cadence(60, 5);
        for (int tick = 0; tick < 60 * 3600; tick++) cadence.advance(cadence.dueNanos() + 9 * MS);
        assertThat(cadence.dueNanos()).isEqualTo(5 + Duration.ofHours(1).toNanos());
    }

    @Test
    void aShortStallIsMadeUpInFull() {
        Cadence cadence = new Cadence(20, 0);
        assertThat(cadence.advance(260 * MS)).isZero();
        assertThat(cadence.dueNanos()).isEqualTo(50 * MS);
    }

    @Test
    void framesWaitForTheNextTicksOnlyWhenItIsDueAndNeverTwiceRunning() {
        Cadence cadence = new Cadence(20, 0);
        List<Boolean> saved = new ArrayList<>();
        for (long endMs : new long[] {49, 100, 160, 210, 400, 2000, 3000, 3001}) {
            saved.add(cadence.savesFrames(endMs * MS));
            cadence.advance(endMs * MS);
        }
        assertThat(saved).containsExactly(false, true, false, true, false, true, false, true);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "20, 5", "1000, 250"})
    void afterALongStallOnlyAQuarterOfASecondIsMadeUp(int tickRate, int expectedTicks) {
        Cadence cadence = new Cadence(tickRate, 0);
        long nowNanos = Duration.ofDays(400).toNanos();
        assertThat(cadence.advance(nowNanos)).isPositive();
        int ticks = 0;
        for (; cadence.dueNanos() <= nowNanos; ticks++) cadence.advance(nowNanos);
        assertThat(ticks).isEqualTo(expectedTicks);
    }
}
