package dev.tickwire.internal.transport;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Times a link that has no ping from the server, from the writing of a frame to the client's mention of its tick. Each
 * such time includes the client's wait for something to say, so the round trip is the least of the recent ones.
 * Confined to its event loop, apart from {@link #rtt}.
 */
final class Echoes {
    private static final int FRAMES_KEPT = 128;
    private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(4);

    private final int[] ticks = new int[FRAMES_KEPT];
    private final long[] sentNanos = new long[FRAMES_KEPT];
    private long sent;

    /** The frames that have been mentioned, or passed over. A second mention is later, and tells nothing. */
    private long settled;

    private long windowStartNanos;
    private long leastNanos = Long.MAX_VALUE;
    private long leastBeforeNanos = Long.MAX_VALUE;
    private volatile long rttNanos;

    void noteSent(int tick, long nowNanos) {
        if (sent == 0) windowStartNanos = nowNanos;
        int place = (int) (sent++ % FRAMES_KEPT);
        ticks[place] = tick;
        sentNanos[place] = nowNanos;
    }

    void noteHeard(int tick, long nowNanos) {
        for (long frame = Math.max(settled, sent - FRAMES_KEPT); frame < sent; frame++) {
            int place = (int) (frame % FRAMES_KEPT);
            if (ticks[place] != tick) continue;
            settled = frame + 1;
            sample(nowNanos - sentNanos[place], nowNanos);
            return;
        }
    }

    private void sample(long tripNanos, long nowNanos) {
        if (nowNanos - windowStartNanos >= WINDOW_NANOS) {
            windowStartNanos = nowNanos;
            leastBeforeNanos = leastNanos;
            leastNanos = Long.MAX_VALUE;
        }
        leastNanos = Math.min(leastNanos, tripNanos);
        rttNanos = Math.min(leastNanos, leastBeforeNanos);
    }

    /** Returns zero before the first mention. */
    Duration rtt() {
        return Duration.ofNanos(rttNanos);
    }
}
