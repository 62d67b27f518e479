package dev.tickwire.redis;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Sync;

/** Under the name of {@link Hall}, it is that game's next version: the same clients' fields, and another schema. */
final class Annex extends Instance<Hall.Join, Annex.Lodger> {
    static final class Lodger extends Player {
        @Sync boolean hasKnocked;
    }

    static Game game(String name) {
        return Game.builder(name, Annex.class, Annex::new)
                .seats(4)
                .roomsOnDemand()
                .build();
    }

    @Override
    protected Lodger onJoin(Arrival<Hall.Join> arrival) {
        return new Lodger();
    }

    @Command
    void knock(Lodger lodger) {
        lodger.hasKnocked = true;
    }
}
