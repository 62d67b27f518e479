package dev.tickwire.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.guard.Limit;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The counts for peers that are not on loopback, as no test's socket can be. */
class BerthsTest {
    private static final InetAddress EVE = NetUtil.createInetAddressFromIpAddressString("203.0.113.66");

    private final List<Limit> unheard = new ArrayList<>();
    private final Berths berths = new Berths(
            new ConnectionLimits(10, 4, 1, 1, 1, 100, 1), TrustedProxies.NONE, (limit, address) -> unheard.add(limit));

    private List<Berths.Berth> take(int count, InetAddress address) {
        return Stream.generate(() -> berths.take(address)).limit(count).toList();
    }

    @Test
    void aFloodIsToldWhyUntilTooManyAreBeingToldAndTakesNoOneElsesRoom() {
        assertThat(take(4, EVE)).allMatch(berth -> berth.refusal() == null);
        List<Berths.Berth> told = take(32, EVE);
        assertThat(told).allMatch(berth -> berth.refusal().limit == Limit.UNSEATED);
        assertThat(berths.take(EVE)).isNull();
        assertThat(unheard).containsExactly(Limit.UNSEATED);

        assertThat(take(6, InetAddress.getLoopbackAddress())).allMatch(berth -> berth.refusal() == null);
        assertThat(berths.take(InetAddress.getLoopbackAddress()).refusal().limit)
                .isEqualTo(Limit.CONNECTIONS);
        told.get(0).release();
        assertThat(berths.take(EVE)).isNotNull();
    }

    @Test
    void aSeatedConnectionCountsForTheServerAlone() {
        List<Berths.Berth> seated = take(4, EVE);
        seated.forEach(Berths.Berth::noteSeated);
        assertThat(take(4, EVE)).allMatch(berth -> berth.refusal() == null);
        assertThat(berths.connections()).isEqualTo(8);

        seated.forEach(Berths.Berth::release);
        assertThat(berths.connections()).isEqualTo(4);
        assertThat(berths.take(EVE).refusal()).isNotNull();
    }

    @Test
    void anAddressRunsOutOfRequestsHoweverItSpreadsThemOverConnections() {
        Berths strict =
                new Berths(new ConnectionLimits(10, 4, 1, 1, 1, 1, 1), TrustedProxies.NONE, (limit, address) -> {});
        for (int i = 0; i < 5; i++) strict.take(EVE).release();
        Berths.Berth kept = strict.take(EVE);
        for (int i = 0; i < 4; i++) kept.noteRequest();
        assertThat(kept.mayIdle()).isTrue();

        for (int i = 0; i < 100; i++) kept.noteRequest();
        assertThat(kept.refusal().limit).isEqualTo(Limit.REQUESTS);
        assertThat(kept.mayIdle()).isFalse();
        kept.release();
        assertThat(strict.connections()).isZero();
    }

    @Test
    void pastHalfOfItsShareAnAddressKeepsNoIdleConnection() {
        assertThat(take(2, EVE)).allMatch(Berths.Berth::mayIdle);
        assertThat(berths.take(EVE).mayIdle()).isFalse();
    }
}
