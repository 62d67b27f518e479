package dev.tickwire.internal.client;

/** A clock that never goes back, and alarms on it. */
public interface Timers {
    /** A task that is waiting for its time. */
    interface Alarm {
        /** A task that is already on its way may still run. */
        void cancel();
    }

    long millis();

    /** Runs a task later, and never within this call, even if the delay is zero. */
    Alarm after(long millis, Runnable task);
}
