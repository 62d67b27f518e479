package dev.tickwire.examples.arena;

import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Entity;
import dev.tickwire.Range;
import dev.tickwire.Sync;

/** A shot in flight. */
final class Bullet extends Entity {
    private static final int RANGE = 680;
    private static final int SPEED = 1000;

    @Sync(as = X) @Range(min = 0, max = Space.WIDTH, decimals = 0) double x;
    @Sync(as = Y) @Range(min = 0, max = Space.HEIGHT, decimals = 0) double y;
    @Sync(as = ANGLE) @Range(min = 0, max = 6.28, decimals = 2) final double angle;
    @Sync @Range(min = 0, max = 359) final int hue;

    final Ship shooter;
    private double flown;

    Bullet(Ship shooter, double angle) {
        this.shooter = shooter;
        this.angle = angle;
        hue = shooter.pilot.hue();
        x = shooter.x;
        y = shooter.y;
    }

    Point position() {
        return new Point(x, y);
    }

    void fly(double dt) {
        x += Math.cos(angle) * SPEED * dt;
        y += Math.sin(angle) * SPEED * dt;
        flown += SPEED * dt;
    }

    /** Bots carry weaker guns, which makes up for their having no lag. */
    int damage() {
        return shooter.pilot.bot() ? 20 : 25;
    }

    boolean spent() {
        return flown > RANGE;
    }
}
