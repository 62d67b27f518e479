package dev.tickwire.examples.arena;

import static dev.tickwire.Sync.Role.SINCE;
import static dev.tickwire.Sync.Role.VX;
import static dev.tickwire.Sync.Role.VY;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Entity;
import dev.tickwire.Range;
import dev.tickwire.Sync;

/** A shot in flight. The server and its clients work out where it is from where it began, so it is sent only once. */
final class Bullet extends Entity {
    private static final int RANGE = 680;
    private static final int SPEED = 1000;

    @Sync(as = X) @Range(min = 0, max = Space.WIDTH, decimals = 0) final double x;
    @Sync(as = Y) @Range(min = 0, max = Space.HEIGHT, decimals = 0) final double y;
    @Sync(as = VX) @Range(min = -SPEED, max = SPEED, decimals = 0) final double vx;
    @Sync(as = VY) @Range(min = -SPEED, max = SPEED, decimals = 0) final double vy;
    @Sync(as = SINCE) final long since;
    @Sync @Range(min = 0, max = 359) final int hue;

    final Ship shooter;

    Bullet(Ship shooter, double angle, long now) {
        this.shooter = shooter;
        hue = shooter.pilot.hue();
        x = shooter.x;
        y = shooter.y;
        vx = Math.cos(angle) * SPEED;
        vy = Math.sin(angle) * SPEED;
        since = now;
    }

    /** Bots carry weaker guns, which makes up for their having no lag. */
    int damage() {
        return shooter.pilot.bot() ? 20 : 25;
    }

    boolean spent(long now) {
        return (now - since) * SPEED > RANGE * Arena.TICK_RATE;
    }
}
