package dev.tickwire.internal.engine;

import java.util.ArrayList;
import java.util.List;

/**
 * Brings joins, commands, leaves and tasks from any thread to the instance's, in order. Clients can't flood it: a join
 * needs a free seat, and a seat may have only so many returns and commands ahead.
 */
final class Inbox {
    private List<Letter> filling = new ArrayList<>();
    private List<Letter> draining = new ArrayList<>();
    private int delivered;
    private boolean closed;
    private volatile boolean hasLetters;

    interface Letter {
        /** Runs for each of a tick's letters before any of them is delivered. It runs no game code. */
        default void preview() {}

        void deliver();

        /** Stands in for {@link #deliver} when the instance ends first. */
        default void bounce(int code, String reason) {}
    }

    /** Returns false once the instance has ended. */
    synchronized boolean post(Letter letter) {
        if (closed) return false;
        filling.add(letter);
        if (!hasLetters) hasLetters = true;
        return true;
    }

    boolean hasLetters() {
        return hasLetters;
    }

    /** Delivers what has come so far. Whatever comes meanwhile waits for the next call. Tells whether there was any. */
    boolean drain() {
        if (!hasLetters) return false;
        synchronized (this) {
            hasLetters = false;
            List<Letter> full = filling;
            filling = draining;
            draining = full;
        }
        for (Letter letter : draining) letter.preview();
        while (delivered < draining.size()) draining.get(delivered++).deliver();
        draining.clear();
        delivered = 0;
        return true;
    }

    /** Bounces all that has not been delivered, the rest of a drain that threw included. */
    void close(int code, String reason) {
        synchronized (this) {
            closed = true;
            draining.addAll(filling);
            filling.clear();
        }
        while (delivered < draining.size()) draining.get(delivered++).bounce(code, reason);
        draining.clear();
        delivered = 0;
    }
}
