package dev.tickwire;

/** A timer that has been set. Only Tickwire implements this, and a later release may add methods. */
public interface Scheduled {
    /** Stops the timer, if it has not already ended. */
    void cancel();
}
