package dev.tickwire.examples.dice;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Picks a move from what a player in its chair would know. It is never handed another's dice. */
final class Bot {
    /** A die matches a face by showing it or a one. */
    private static final double MATCH = 1.0 / 3;

    /** How much worse a bid's chance may be than the best one's, and still be made as a bluff. */
    private static final double NERVE = 0.3;

    private final List<Integer> hand;
    private final int diceInPlay;

    Bot(List<Integer> hand, int diceInPlay) {
        this.hand = hand;
        this.diceInPlay = diceInPlay;
    }

    static Duration thinkingTime(RandomGenerator random) {
        return Duration.ofMillis(random.nextInt(1200, 2600));
    }

    /** Returns its bid, or nothing if it would rather call the standing one a lie. */
    Optional<Bid> raise(@Nullable Bid standing, RandomGenerator random) {
        Bid best = null;
        double bestAppeal = -1;
        for (int face = 2; face <= 6; face++) {
            Bid bid = new Bid(standing == null ? Math.max(1, diceInPlay / 4) : standing.count(), face);
            if (!bid.beats(standing)) bid = new Bid(bid.count() + 1, face);
            double appeal = chanceOf(bid) + random.nextDouble(NERVE);
            if (bid.count() <= diceInPlay && appeal > bestAppeal) {
                best = bid;
                bestAppeal = appeal;
            }
        }
        // A call wins if the standing bid is false, and a raise is safe if it is true.
        boolean calls = best == null || (standing != null && 1 - chanceOf(standing) > chanceOf(best));
        return calls ? Optional.empty() : Optional.ofNullable(best);
    }

    /** The chance that the dice which it can't see make up what its own lack: the tail of a binomial distribution. */
    double chanceOf(Bid bid) {
        int unseen = diceInPlay - hand.size();
        int lacking = bid.count() - bid.matchesIn(hand);
        double chance = 0;
        double exactly = Math.pow(1 - MATCH, unseen);
        for (int matches = 0; matches <= unseen; matches++) {
            if (matches >= lacking) chance += exactly;
            exactly *= MATCH / (1 - MATCH) * (unseen - matches) / (matches + 1);
        }
        return chance;
    }
}
