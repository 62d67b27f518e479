package dev.tickwire.testkit;

import static dev.tickwire.Sync.Audience.OWNER;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.Comparator;

/** The game of docs/testing.md. */
final class Auction extends Instance<Auction.Join, Auction.Bidder> {
    record Join(@MaxSize(bytes = 16) String name) {}

    record Bid(int amount) {}

    record Sold(Bidder to, int price) {}

    static final class Bidder extends Player {
        @Sync @MaxSize(bytes = 16) String name;
        @Sync(to = OWNER) int coins = 100;
        @Sync(to = OWNER) int bid;
    }

    @Sync @MaxSize(bytes = 8) String code;

    static Game.Builder<Join> game() {
        return Game.builder("auction", Auction.class, Auction::new)
                .events(Sold.class)
                .seats(4)
                .invites()
                .spectators(10);
    }

    @Override
    protected void onCreate(Creation creation) {
        code = creation.room().orElse("");
        timers().every(Duration.ofSeconds(10), this::sell);
    }

    @Override
    protected Bidder onJoin(Arrival<Join> arrival) {
        Bidder bidder = new Bidder();
        bidder.name = arrival.fields().name();
        return bidder;
    }

    @Command
    void bid(Bidder bidder, Bid bid) {
        if (bid.amount() > bidder.coins) throw new Refusal("too few coins");
        bidder.bid = bid.amount();
    }

    void sell() {
        players().stream()
                .filter(bidder -> bidder.bid > 0)
                .max(Comparator.comparingInt(bidder -> bidder.bid))
                .ifPresent(best -> {
                    best.coins -= best.bid;
                    events().toAll(new Sold(best, best.bid));
                });
        players().forEach(bidder -> bidder.bid = 0);
    }
}
