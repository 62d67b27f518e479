package dev.tickwire;

import java.time.Duration;

/** The notice that a server is going to stop. */
public final class Drain {
    private final Duration timeLeft;

    Drain(Duration timeLeft) {
        this.timeLeft = timeLeft;
    }

    /** Returns how long the instance has to end by itself. */
    public Duration timeLeft() {
        return timeLeft;
    }
}
