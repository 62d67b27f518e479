package dev.tickwire.examples.arena;

import dev.tickwire.Range;

/**
 * What a pilot does for one tick. Keys give a {@code turn} to the left (-1) or right (1). A stick is {@code aiming} at
 * a {@code course}, which the ship turns to by the short way.
 */
record Controls(
        @Range(min = -1, max = 1) int turn,
        boolean aiming,
        @Range(min = -3.15, max = 3.15, decimals = 2) double course,
        boolean thrust,
        boolean fire) {
    static final Controls NONE = new Controls(0, false, 0, false, false);
}
