package dev.tickwire;

import java.time.Duration;

/**
 * Runs code on later ticks, on the instance's thread. Timers count game time, and end with their instance; one that
 * throws ends the instance. Only Tickwire implements this, and a later release may add methods.
 */
public interface Timers {
    /** Runs a task once, on the first later tick by which the delay has passed. */
    Scheduled after(Duration delay, Runnable task);

    /** Runs a task each time a period has passed, without drift, and at most once in a tick. */
    Scheduled every(Duration period, Runnable task);

    /** Returns how many ticks it takes for a duration to pass. */
    long ticksIn(Duration duration);
}
