package dev.tickwire.examples.dice;

import dev.tickwire.Range;

/** What a host may choose. A value outside its range never reaches the game. */
record Rules(
        @Range(min = 2, max = MAX_SEATS) int seats,
        @Range(min = 1, max = MAX_DICE) int dice,
        @Range(min = 10, max = 120) int turnSeconds) {
    static final int MAX_SEATS = 6;
    static final int MAX_DICE = 5;

    /** Those of every public table. */
    static final Rules STANDARD = new Rules(4, 5, 30);
}
