package dev.tickwire.examples.arena;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Entity;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.util.random.RandomGenerator;

/** Cover. Its fields are all final, so it costs nothing once a client has it. */
final class Rock extends Entity {
    static final int MAX_RADIUS = 90;

    @Sync(as = X) @Range(min = 0, max = Space.WIDTH, decimals = 0) final double x;
    @Sync(as = Y) @Range(min = 0, max = Space.HEIGHT, decimals = 0) final double y;
    @Sync @Range(min = 0, max = MAX_RADIUS) final int radius;

    Rock(Point at, RandomGenerator random) {
        x = Math.rint(at.x()); // As clients get it, so that they predict the same bounces.
        y = Math.rint(at.y());
        radius = random.nextInt(40, MAX_RADIUS + 1);
    }

    Point position() {
        return new Point(x, y);
    }

    /** Returns the distance from the rock's surface, which is negative inside it. */
    double distanceTo(Point point) {
        return position().distanceTo(point) - radius;
    }
}
