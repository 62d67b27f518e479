package dev.tickwire.internal.transport;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.wire.CloseCode;
import java.util.concurrent.TimeUnit;

/**
 * Ends a flood of what costs a read and carries no command: pings, pongs and empty fragments. The bucket holds four seconds'
 * worth. Confined to its event loop.
 */
final class PingBudget {
    private static final long BURST_NANOS = TimeUnit.SECONDS.toNanos(4);

    private final int perSecond;
    private long fullAtNanos;

    PingBudget(int perSecond, long nowNanos) {
        this.perSecond = perSecond;
        fullAtNanos = nowNanos;
    }

    void spend(long nowNanos) {
        long owedNanos = Math.max(0, fullAtNanos - nowNanos) + TimeUnit.SECONDS.toNanos(1) / perSecond;
        fullAtNanos = nowNanos + owedNanos;
        if (owedNanos <= BURST_NANOS) return;
        throw new OverLimit(
                Limit.PINGS,
                CloseCode.TOO_MANY_COMMANDS,
                "too many pings, pongs or empty fragments: the limit is %d a second".formatted(perSecond));
    }
}
