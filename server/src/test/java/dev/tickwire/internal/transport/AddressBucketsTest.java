package dev.tickwire.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class AddressBucketsTest {
    private static final long SECOND = 1_000_000_000;

    private final AddressBuckets guesses = new AddressBuckets(30, Duration.ofMinutes(1));

    private int spendAll(long nowNanos) {
        int spent = 0;
        for (; guesses.hasAnyLeft("eve", nowNanos); spent++) guesses.spend("eve", nowNanos);
        return spent;
    }

    @Test
    void aMinutesWorthComeAtOnceAndThenOneByOne() {
        long startNanos = Long.MAX_VALUE - SECOND;
        assertThat(spendAll(startNanos)).isEqualTo(30);
        assertThat(spendAll(startNanos + 5 * SECOND)).isEqualTo(2);
        assertThat(spendAll(startNanos + 3600 * SECOND)).isEqualTo(30);
    }

    @Test
    void addressesThatHaveTheirGuessesBackAreForgotten() {
        for (int address = 0; address < 100_000; address++) guesses.spend(address, address * SECOND);
        assertThat(guesses.size()).isLessThanOrEqualTo(1024);
    }
}
