package dev.tickwire.examples.arena;

import static java.util.Comparator.comparingInt;

import dev.tickwire.Range;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** A line of the leaderboard. */
record Standing(Pilot pilot, @Range(min = 0, max = 999) int kills) {
    static final int PLACES = 5;

    /** Most kills first. Of two ships that are level, the one that got there first is ahead. */
    private static final Comparator<Ship> BEST_FIRST =
            comparingInt((Ship ship) -> -ship.kills).thenComparingLong(ship -> ship.lastKillAt);

    /** Tells each ship its place, and returns the leaders. */
    static List<Standing> rank(Collection<Ship> ships) {
        List<Ship> ranked = ships.stream().sorted(BEST_FIRST).toList();
        for (int i = 0; i < ranked.size(); i++) ranked.get(i).place = i + 1;
        return ranked.stream()
                .limit(PLACES)
                .map(ship -> new Standing(ship.pilot, ship.kills))
                .toList();
    }
}
