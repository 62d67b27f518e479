package dev.tickwire.internal.cli;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.List;

/** A game with a field of every type. */
final class Duel extends Instance<Duel.Join, Duel.Fighter> {
    static final Game GAME = Game.builder("duel", Duel.class, Duel::new)
            .entities(Trap.class)
            .events(Taunt.class)
            .tickRate(60)
            .build();

    enum Side {
        RED,
        BLUE
    }

    record Join(@MaxSize(bytes = 16) String name, Side side) {}

    record Spot(
            @Range(min = -5, max = 5, decimals = 2) double x,
            @Range(min = 0, max = 9) int floor) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Lay(Spot spot, @MaxSize(bytes = 4) byte[] code) {}

    record Taunt(Fighter by, boolean loud) {}

    static final class Fighter extends Player {
        @Sync @MaxSize(bytes = 16) String name;
        @Sync Side side;
        @Sync(to = Sync.Audience.OWNER) @Range(min = 0, max = 3) int traps = 1;
    }

    static final class Trap extends Entity {
        @Sync Fighter owner;
        @Sync(as = Sync.Role.TICK) long laid;
        @Sync @MaxSize(bytes = 4) byte[] code;
    }

    @Sync @MaxSize(items = 8) final List<Spot> spots = new ArrayList<>();

    @Override
    protected Fighter onJoin(Arrival<Join> arrival) {
        Fighter fighter = new Fighter();
        fighter.name = arrival.fields().name();
        fighter.side = arrival.fields().side();
        return fighter;
    }

    @Command
    void lay(Fighter fighter, Lay lay) {
        if (fighter.traps == 0) throw new Refusal("no traps left");
        fighter.traps--;
        spots.add(lay.spot());
        Trap trap = new Trap();
        trap.owner = fighter;
        trap.laid = tick();
        trap.code = lay.code();
        spawn(trap);
    }

    @Command
    void taunt(Fighter fighter) {
        events().toAll(new Taunt(fighter, true));
    }
}
