package dev.tickwire.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EchoesTest {
    private static final long MS = 1_000_000;

    private final Echoes echoes = new Echoes();

    private void echo(int tick, long sentMs, long tripMs) {
        echoes.noteSent(tick, sentMs * MS);
        echoes.noteHeard(tick, (sentMs + tripMs) * MS);
    }

    @Test
    void theRoundTripIsTheLeastOfTheRecentTimes() {
        echo(1, 0, 70);
        echo(2, 500, 30);
        for (int second = 1; second <= 4; second++) echo(2 + second, 1000L * second, 90);
        assertThat(echoes.rtt()).hasMillis(30);

        for (int second = 5; second <= 9; second++) echo(2 + second, 1000L * second, 90);
        assertThat(echoes.rtt()).hasMillis(90);
    }

    @Test
    void aTickThatWasNotSentOrIsLongGoneOrIsRepeatedTellsNothing() {
        for (int tick = 0; tick < 400; tick += 2) echoes.noteSent(tick, 0);
        for (int tick : new int[] {0, 399, 400}) echoes.noteHeard(tick, 5 * MS);
        assertThat(echoes.rtt()).isZero();

        for (long nowMs : new long[] {20, 5000, 10_000}) echoes.noteHeard(398, nowMs * MS);
        assertThat(echoes.rtt()).hasMillis(20);
    }
}
