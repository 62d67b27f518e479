package dev.tickwire.internal.engine;

/** Tells a client that keeps sending what it may not from one that has had a bad second. It counts game time. */
final class AbuseWatch {
    static final int MAX_REFUSALS = 64;
    static final int MAX_WINDOWS = 3;

    private final int tickRate;
    private long windowStartTick = -1;
    private long refusals;
    private int streak;

    AbuseWatch(int tickRate) {
        this.tickRate = tickRate;
    }

    /** Call this as each message comes, before its refusals are counted. One that is a second old ends a window. */
    void advanceTo(long tick) {
        if (windowStartTick < 0) windowStartTick = tick;
        long lastedTicks = tick - windowStartTick;
        if (lastedTicks < tickRate || isAbusive()) return;
        if (refusals <= MAX_REFUSALS) streak = 0;
        else streak = lastedTicks >= 2L * tickRate ? 1 : streak + 1;
        windowStartTick = tick;
        refusals = 0;
    }

    void count(int more) {
        refusals += more;
    }

    boolean isAbusive() {
        return streak >= MAX_WINDOWS;
    }
}
