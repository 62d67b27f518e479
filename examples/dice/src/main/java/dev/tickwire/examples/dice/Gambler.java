package dev.tickwire.examples.dice;

import static dev.tickwire.Sync.Audience.TRUSTED;

import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Someone at the table: a person, a bot or a spectator. */
final class Gambler extends Player {
    static final int NAME_BYTES = 48;

    @Sync @MaxSize(bytes = NAME_BYTES) final String name;
    @Sync @Range(min = 0, max = Rules.MAX_SEATS - 1) final int chair;
    @Sync boolean bot;
    @Sync boolean host;
    @Sync boolean away;
    @Sync @Range(min = 0, max = 999) int wins;
    @Sync @Range(min = 0, max = Rules.MAX_DICE) int diceLeft;
    @Sync @Nullable
    Bid lastBid;

    @Sync boolean ready;

    /** The secret. A player always trusts itself, and everyone else is sent an empty list until {@link #trusts} agrees. */
    @Sync(to = TRUSTED) @MaxSize(items = Rules.MAX_DICE) @Range(min = 1, max = 6) List<Integer> dice = List.of();

    boolean cupLifted;

    Gambler(String name, int chair) {
        this.name = name;
        this.chair = chair;
    }

    @Override
    protected boolean trusts(Player viewer) {
        return cupLifted;
    }

    /** Starts a round with these dice under the cup. */
    void cover(List<Integer> rolled) {
        dice = rolled;
        cupLifted = false;
        lastBid = null;
        ready = false;
    }

    /** Carries on with another's hand. */
    void inherit(Gambler other) {
        diceLeft = other.diceLeft;
        dice = other.dice;
        cupLifted = other.cupLifted;
        lastBid = other.lastBid;
    }
}
