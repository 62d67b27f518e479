package dev.tickwire.examples.arena;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Entity;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.random.RandomGenerator;

/** A prize for the first ship to reach it. */
final class Pickup extends Entity {
    static final int REACH = 52;
    static final Duration REGROWTH = Duration.ofSeconds(4);

    enum Kind {
        REPAIR,
        FUEL,
        SPREAD
    }

    @Sync(as = X) @Range(min = 0, max = Space.WIDTH, decimals = 0) final double x;
    @Sync(as = Y) @Range(min = 0, max = Space.HEIGHT, decimals = 0) final double y;
    @Sync final Kind kind;

    Pickup(Point at, RandomGenerator random) {
        x = at.x();
        y = at.y();
        kind = Kind.values()[random.nextInt(Kind.values().length)];
    }

    Point position() {
        return new Point(x, y);
    }
}
