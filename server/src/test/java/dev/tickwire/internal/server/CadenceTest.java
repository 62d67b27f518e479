package dev.tickwire.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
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
    void ticksThatTake40PercentOfTheirPeriodKeepTheRate() {
        Cadence cadence = new Cadence(20, 0);
        int ticks = 0;
        for (; cadence.dueNanos() < 60_000 * MS; ticks++) {
            assertThat(cadence.advance(cadence.dueNanos() + 20 * MS)).isZero();
        }

        assertThat(ticks).isEqualTo(20 * 60);
    }

    @Test
    void aShortStallIsMadeUpInFull() {
        Cadence cadence = new Cadence(20, 0);
        assertThat(cadence.advance(260 * MS)).isZero();
        assertThat(cadence.dueNanos()).isEqualTo(50 * MS);
    }

    @Test
    void itIsBehindOnceTheNextTickIsDue() {
        Cadence cadence = new Cadence(20, 0);
        assertThat(cadence.isBehind(49 * MS)).isFalse();
        assertThat(cadence.isBehind(50 * MS)).isTrue();
    }

    @Test
    void itResumesInItsOwnPhaseWithNothingToMakeUp() {
        Cadence cadence = new Cadence(20, 12 * MS);
        cadence.resume(0);
        assertThat(cadence.dueNanos()).isEqualTo(12 * MS);
        cadence.resume(5030 * MS);
        assertThat(cadence.dueNanos()).isEqualTo(5012 * MS);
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
