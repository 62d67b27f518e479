package dev.tickwire.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.session.Wire;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PingsTest {
    private static final long MS = 1_000_000;

    private final Pings pings = new Pings(Wire.PACKED, Duration.ofSeconds(10), 0);

    private void answer(long nonce, long nowMs) {
        pings.answer(ByteBuffer.allocate(8).putLong(nonce).array(), nowMs * MS);
    }

    @Test
    void aLatePingDoesNotPutTheNextOneOff() {
        pings.send(90 * MS, false);
        assertThat(pings.isDue(999 * MS)).isFalse();
        assertThat(pings.isDue(1000 * MS)).isTrue();
    }

    @Test
    void afterOneThatWentAloneTheyFallInWithUpdatesThatComeEachSecond() {
        answer(pings.send(100 * MS, true), 110);
        for (long ms = 400; ms < 5000; ms += 1000) {
            assertThat(pings.isDue(ms * MS - Sweep.PERIOD_NANOS)).isFalse();
            assertThat(pings.wantsRide(ms * MS)).isTrue();
            answer(pings.send(ms * MS, false), ms + 10);
            assertThat(pings.wantsRide((ms + 50) * MS)).isFalse();
        }
    }

    @Test
    void onlyAPingsOwnPayloadGivesARoundTripAndOnlyOnce() {
        long first = pings.send(0, false);
        answer(first + 1, 1);
        assertThat(pings.rtt()).isZero();
        answer(first, 80);
        pings.send(1000 * MS, false);
        answer(first, 1001);
        assertThat(pings.rtt()).hasMillis(80);
    }

    @Test
    void anOldPongIsTimedFromItsOwnPing() {
        long first = pings.send(0, false);
        pings.send(1000 * MS, false);
        answer(first, 1001);
        assertThat(pings.rtt()).hasMillis(1001);
    }

    @Test
    void aPingIsOverdueAfterASecondUntilItOrALaterOneIsAnswered() {
        pings.send(0, false);
        long second = pings.send(1000 * MS, false);
        pings.checkOverdue(1000 * MS);
        assertThat(pings.isOverdue()).isFalse();
        pings.checkOverdue(1001 * MS);
        assertThat(pings.isOverdue()).isTrue();
        answer(second, 1050);
        assertThat(pings.isOverdue()).isFalse();
    }

    @Test
    void aPeerThatAnswersNothingIsNotPingedForEver() {
        int sent = 0;
        for (long now = 0; now < 100_000 * MS; now += 1000 * MS) {
            if (!pings.isDue(now)) continue;
            pings.send(now, false);
            sent++;
        }
        assertThat(sent).isEqualTo(16);
    }
}
