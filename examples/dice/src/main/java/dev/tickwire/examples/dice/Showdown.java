package dev.tickwire.examples.dice;

import dev.tickwire.Range;
import java.util.Collection;

/** How a round ended: who called, how many dice matched the bid, and who loses a die. Players go by their chairs. */
record Showdown(
        @Range(min = 0, max = Rules.MAX_SEATS - 1) int caller,
        @Range(min = 0, max = Bid.MAX_COUNT) int found,
        @Range(min = 0, max = Rules.MAX_SEATS - 1) int loser) {

    static Showdown of(Bid bid, int bidder, int caller, Collection<Gambler> gamblers) {
        int found = gamblers.stream()
                .mapToInt(gambler -> bid.matchesIn(gambler.dice))
                .sum();
        return new Showdown(caller, found, found >= bid.count() ? caller : bidder);
    }
}
