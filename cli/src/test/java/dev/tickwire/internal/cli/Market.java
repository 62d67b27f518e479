package dev.tickwire.internal.cli;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.TICK;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A game of maps, nullable values and references, within one another. */
public final class Market extends Instance<Market.Join, Market.Trader> {
    public static final Game GAME = Game.builder("market", Market.class, Market::new)
            .entities(Stall.class)
            .events(Offered.class)
            .tickRate(60)
            .sendRate(60)
            .build();

    enum Good {
        WOOL,
        ORE
    }

    record Join(
            @MaxSize(bytes = 8) @Nullable String motto,
            @MaxSize(items = 2, bytes = 12) Map<String, Integer> purse) {}

    record Lot(
            @Range(min = 0, max = 9, decimals = 1) @Nullable Double price, Stall stall) {}

    record Offer(
            @MaxSize(items = 2) Map<Good, List<Lot>> lots,
            @MaxSize(items = 2) Map<@Range(min = 1, max = 6) Integer, @Nullable Boolean> votes,
            @Sync(as = TICK) @Nullable Long until) {}

    record Offered(Offer offer) {}

    static final class Stall extends Entity {
        @Sync int number;
    }

    static final class Trader extends Player {
        @Sync @MaxSize(bytes = 8) @Nullable
        String motto;

        @Sync(to = OWNER) @MaxSize(items = 2, bytes = 12) Map<String, Integer> purse = Map.of();
        @Sync @Nullable
        Offer offer;
    }

    @Sync @MaxSize(items = 4) final List<Stall> row = new ArrayList<>();
    @Sync @MaxSize(items = 4) final Map<Stall, @Nullable Trader> keepers = new HashMap<>();

    @Override
    protected void onCreate(Creation creation) {
        for (int number = 1; number <= 3; number++) {
            Stall stall = spawn(new Stall());
            stall.number = number;
            row.add(0, stall);
        }
    }

    @Override
    protected Trader onJoin(Arrival<Join> arrival) {
        Trader trader = new Trader();
        trader.motto = arrival.fields().motto();
        trader.purse = arrival.fields().purse();
        keepers.put(row.get(0), trader);
        keepers.put(row.get(1), null);
        return trader;
    }

    @Command
    void offer(Trader trader, Offer offer) {
        trader.offer = offer;
        events().toAll(new Offered(offer));
    }

    @Command
    void raze(Trader trader) {
        destroy(row.get(0));
    }
}
