package dev.tickwire.internal.engine;

/** Finds how far one client's {@code perTick} commands stay ahead of their turns, so that it can be told to ease off. */
final class BacklogWatch {
    /** A backlog of one tick is the buffer that keeps movement even, so it isn't worth telling. */
    private static final int LEAST_TOLD_TICKS = 2;

    private final int windowTicks;
    private long watchedTick = -1;
    private int watchedTicks;
    private int leastBacklogTicks;

    BacklogWatch(int tickRate) {
        windowTicks = Math.max(1, tickRate / 2);
    }

    /**
     * Call this once in each tick that leaves a backlog. After half a second of them it returns the shortest, in ticks,
     * and otherwise zero.
     */
    int note(int backlogTicks, long tick) {
        if (watchedTick != tick - 1) watchedTicks = 0;
        watchedTick = tick;
        if (backlogTicks < LEAST_TOLD_TICKS) {
            watchedTicks = 0;
            return 0;
        }
        leastBacklogTicks = watchedTicks == 0 ? backlogTicks : Math.min(leastBacklogTicks, backlogTicks);
        watchedTicks = (watchedTicks + 1) % windowTicks;
        return watchedTicks == 0 ? leastBacklogTicks : 0;
    }
}
