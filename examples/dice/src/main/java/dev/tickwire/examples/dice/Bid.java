package dev.tickwire.examples.dice;

import dev.tickwire.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A claim that at least {@code count} of all the dice on the table show {@code face}. Ones are wild, so none is bid. */
record Bid(
        @Range(min = 1, max = MAX_COUNT) int count,
        @Range(min = 2, max = 6) int face) {
    static final int MAX_COUNT = Rules.MAX_SEATS * Rules.MAX_DICE;
    private static final int WILD = 1;

    boolean beats(@Nullable Bid other) {
        return other == null || count > other.count || (count == other.count && face > other.face);
    }

    int matchesIn(List<Integer> dice) {
        return (int) dice.stream().filter(die -> die == face || die == WILD).count();
    }
}
