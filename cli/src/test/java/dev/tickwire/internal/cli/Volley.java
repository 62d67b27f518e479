package dev.tickwire.internal.cli;

import static dev.tickwire.Sync.Role.SINCE;
import static dev.tickwire.Sync.Role.VX;
import static dev.tickwire.Sync.Role.VY;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Past;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;

/** A game to which the library adds all that it can: an epoch, render times and its events about the link. */
final class Volley extends Instance<Volley.Join, Volley.Archer> {
    static final Game GAME = Game.builder("volley", Volley.class, Volley::new)
            .entities(Arrow.class)
            .build();

    record Join() {}

    record Walk(@Range(min = -1, max = 1) int dx) {}

    record Aim(boolean high) {}

    static final class Archer extends Player {
        @Sync(as = X) @Range(min = 0, max = 99) int x;
        @Sync(as = Y) @Range(min = 0, max = 99) int y;
    }

    static final class Arrow extends Entity {
        @Sync(as = X) @Range(min = 0, max = 99, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 99, decimals = 1) double y;
        @Sync(as = VX) @Range(min = -9, max = 9, decimals = 1) double vx;
        @Sync(as = VY) @Range(min = -9, max = 9, decimals = 1) double vy;
        @Sync(as = SINCE) long since;
    }

    @Override
    protected Archer onJoin(Arrival<Join> arrival) {
        return new Archer();
    }

    @Command(perTick = 1)
    void walk(Archer archer, Walk walk) {
        archer.x += walk.dx();
    }

    @Command
    void shoot(Archer archer, Aim aim, Past seen) {
        spawn(new Arrow());
    }

    @Command
    void stab(Archer archer, Past seen) {
        seen.near(Arrow.class, archer.x, archer.y, 2).forEach(this::destroy);
    }
}
