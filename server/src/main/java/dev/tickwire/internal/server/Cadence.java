package dev.tickwire.internal.server;

import java.util.concurrent.TimeUnit;

/**
 * When ticks are due. Each has a fixed place in time, so lateness never adds up. Late ticks run back to back, but
 * only a quarter of a second's worth: a game that had stalled would otherwise race ahead of its players.
 */
final class Cadence {
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final int tickRate;
    private final long originNanos;
    private long nextTick;

    Cadence(int tickRate, long originNanos) {
        this.tickRate = tickRate;
        this.originNanos = originNanos;
    }

    long dueNanos() {
        return dueNanos(nextTick);
    }

    private long dueNanos(long tick) {
        return originNanos + tick / tickRate * SECOND_NANOS + tick % tickRate * SECOND_NANOS / tickRate;
    }

    /** Tells whether the tick after the one under way is due already. */
    boolean isBehind(long nowNanos) {
        return nowNanos - dueNanos(nextTick + 1) >= 0;
    }

    /** Moves on from a tick that has just ended, and returns how many are given up as too late. */
    long advance(long nowNanos) {
        long dropped = Math.max(0, latestDue(nowNanos) - nextTick - Math.max(1, tickRate / 4));
        nextTick += 1 + dropped;
        return dropped;
    }

    /** Passes over the ticks that fell due while there was nothing to run, but for the latest. */
    void resume(long nowNanos) {
        nextTick = Math.max(nextTick, latestDue(nowNanos));
    }

    private long latestDue(long nowNanos) {
        long elapsedNanos = nowNanos - originNanos;
        return elapsedNanos / SECOND_NANOS * tickRate + elapsedNanos % SECOND_NANOS * tickRate / SECOND_NANOS;
    }
}
