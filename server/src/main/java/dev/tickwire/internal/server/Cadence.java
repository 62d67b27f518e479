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
        return originNanos + nextTick / tickRate * SECOND_NANOS + nextTick % tickRate * SECOND_NANOS / tickRate;
    }

    /** Moves on from a tick that has just ended, and returns how many are given up as too late. */
    long advance(long nowNanos) {
        long elapsedNanos = nowNanos - originNanos;
        long latestDue = elapsedNanos / SECOND_NANOS * tickRate + elapsedNanos % SECOND_NANOS * tickRate / SECOND_NANOS;
        long dropped = Math.max(0, latestDue - nextTick - Math.max(1, tickRate / 4));
        nextTick += 1 + dropped;
        return dropped;
    }
}
