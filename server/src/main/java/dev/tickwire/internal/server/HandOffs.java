package dev.tickwire.internal.server;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * When a game thread gives its frames to the event loops. That is after each round, unless the thread is behind. Then it is
 * after each has run twice, so that a socket's two frames share a system call, which leaves the ticks CPU to catch up.
 */
final class HandOffs {
    private static final int MOST_HELD_TICKS = 2;

    private final Runnable handOff;

    /** The rounds whose frames wait, once for each tick. */
    private final List<Object> held = new ArrayList<>();

    HandOffs(Runnable handOff) {
        this.handOff = handOff;
    }

    void beforeRound(Object round) {
        if (Collections.frequency(held, round) == MOST_HELD_TICKS) now();
    }

    /** @param isBehind whether its next tick is due already */
    void afterRound(Object round, boolean isBehind) {
        if (isBehind) held.add(round);
        else now();
    }

    void now() {
        held.clear();
        handOff.run();
    }
}
