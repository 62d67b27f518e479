package dev.tickwire.internal.server;

import java.util.Arrays;

/** The part of the last few looks' time that something was busy for. One thread adds to it, and any may read it. */
final class Share {
    private final long[] busyNanos;
    private final long[] atNanos;
    private int oldest;
    private volatile double value;

    /** It begins as if it had been idle for a whole window, so that a cold start counts for little. */
    Share(int looks, long periodNanos, long nowNanos) {
        busyNanos = new long[looks];
        atNanos = new long[looks];
        Arrays.setAll(atNanos, look -> nowNanos - (looks - 1 - look) * periodNanos);
    }

    void look(long totalBusyNanos, long nowNanos) {
        double share = (double) (totalBusyNanos - busyNanos[oldest]) / (nowNanos - atNanos[oldest]);
        value = Math.max(0, Math.min(1, share));
        busyNanos[oldest] = totalBusyNanos;
        atNanos[oldest] = nowNanos;
        oldest = (oldest + 1) % atNanos.length;
    }

    /** Returns from 0 to 1. */
    double value() {
        return value;
    }
}
