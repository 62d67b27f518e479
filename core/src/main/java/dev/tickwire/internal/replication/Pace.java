package dev.tickwire.internal.replication;

import java.util.Arrays;
import java.util.function.LongSupplier;

/** How an instance's ticks lie in real time, by a clock that it is handed. The game itself never goes by this. */
public final class Pace {
    private static final int KEPT_COSTS = 128;
    private static final long MICROS_PER_SECOND = 1_000_000;

    /** @param lastTick the last that may follow it without being run */
    private record Start(long tick, long nanos, long lastTick) {}

    private final LongSupplier clock;
    private final int tickRate;
    private final long[] costsNanos = new long[KEPT_COSTS];
    private volatile Start start;
    private long periodNanos;
    private long endedTicks;
    private long overloadedUntilTick = -1;

    public Pace(LongSupplier nanos, int tickRate) {
        this.clock = nanos;
        this.tickRate = tickRate;
        start = new Start(0, nanos.getAsLong(), 0);
    }

    public void beginTick(long tick) {
        Start next = new Start(tick, clock.getAsLong(), tick);
        periodNanos = (next.nanos - start.nanos) / Math.max(1, tick - start.tick);
        start = next;
    }

    /** Returns the last tick that was begun. */
    public long tick() {
        return start.tick;
    }

    /** Says that the ticks before some tick may pass without being begun, and are to be told by the clock. */
    public void restUntil(long tick) {
        if (tick - 1 > start.tick) start = new Start(start.tick, start.nanos, tick - 1);
    }

    public void endTick() {
        costsNanos[(int) (endedTicks++ % KEPT_COSTS)] = clock.getAsLong() - start.nanos;
    }

    public void noteTicksGivenUp() {
        overloadedUntilTick = start.tick + tickRate;
    }

    /** Tells whether ticks have been given up within the last second's worth. */
    public boolean isOverloaded() {
        return start.tick <= overloadedUntilTick;
    }

    /** Returns the time from the start of the last tick to the start of this one. */
    public long periodMicros() {
        return Math.max(1, Math.min(Integer.MAX_VALUE, periodNanos / 1000));
    }

    /** Returns the cost that a share of the recent ticks kept within. */
    public double costMillis(double share) {
        long[] recent = Arrays.copyOf(costsNanos, (int) Math.min(endedTicks, KEPT_COSTS));
        Arrays.sort(recent);
        return recent.length == 0 ? 0 : recent[(int) Math.ceil(share * recent.length) - 1] / 1e6;
    }

    /** Any thread may call this. */
    public Moment now() {
        Start latest = start;
        long micros = Math.max(0, clock.getAsLong() - latest.nanos) / 1000;
        long restedTicks = Math.min(latest.lastTick - latest.tick, micros * tickRate / MICROS_PER_SECOND);
        return new Moment(latest.tick + restedTicks, micros - restedTicks * MICROS_PER_SECOND / tickRate);
    }
}
