package dev.tickwire.examples.arena;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static dev.tickwire.examples.arena.Arena.TICK_RATE;

import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Stat;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.List;

/** A player, human or bot. */
final class Ship extends Player {
    static final int RADIUS = 26;
    static final int FULL = 100;
    static final int BOOST_FUEL = 30;
    static final Duration RESPAWN_DELAY = Duration.ofSeconds(3);
    static final int SHIELD_TICKS = 3 * TICK_RATE;
    static final int SPREAD_TICKS = 10 * TICK_RATE;
    static final int BOOST_STEPS = TICK_RATE * 2 / 3;
    static final int RELOAD_STEPS = TICK_RATE / 6;
    static final int CHARGE_STEPS = TICK_RATE * 3 / 2;
    private static final int PATIENCE_TICKS = TICK_RATE / 4;

    // Everyone who has the ship in view sees these.
    @Sync final Pilot pilot;
    @Sync(as = X) @Range(min = 0, max = Space.WIDTH, decimals = 1) double x;
    @Sync(as = Y) @Range(min = 0, max = Space.HEIGHT, decimals = 1) double y;
    @Sync(as = ANGLE) @Range(min = 0, max = 6.283, decimals = 3) double angle;
    @Sync @Range(min = 0, max = FULL) int health;
    @Sync boolean thrusting;
    @Sync boolean boosting;
    @Sync boolean away;
    @Sync(as = TICK) long shieldEndsAt;

    // Only the ship's own client sees these.
    @Sync(to = OWNER) @Range(min = 0, max = FULL) int fuel;
    @Sync(to = OWNER) @Range(min = 0, max = 999) int kills;
    @Sync(to = OWNER) @Range(min = 0, max = 999) int place;
    @Sync(to = OWNER, as = TICK) long spreadEndsAt;

    // It needs these too, to predict the ship. The waits count steps of flight, which it can foresee exactly.
    @Sync(to = OWNER) @Range(min = -1600, max = 1600, decimals = 1) double vx;
    @Sync(to = OWNER) @Range(min = -1600, max = 1600, decimals = 1) double vy;
    @Sync(to = OWNER) @Range(min = 0, max = BOOST_STEPS) int boostSteps;
    @Sync(to = OWNER) @Range(min = 0, max = RELOAD_STEPS) int reloadSteps;
    @Sync(to = OWNER) @Range(min = 0, max = CHARGE_STEPS) int chargeSteps;

    // Its own client is sent these once a second, if it asks for stats on the catalog wire.
    @Stat(counter = true)
    int shots;

    @Stat(counter = true)
    int hits;

    // These never leave the server.
    Controls autopilot = Controls.NONE;
    long lastKillAt;
    private long autopilotFrom;

    Ship(Pilot pilot) {
        this.pilot = pilot;
    }

    boolean alive() {
        return health > 0;
    }

    /** A pilot who has lost their link can't dodge, so shots pass through them. */
    boolean isTarget() {
        return alive() && !away;
    }

    /** Notes a command from the ship's client. The next may be a little late, and the ship waits for it. */
    void commanded(long now) {
        autopilotFrom = now + PATIENCE_TICKS;
    }

    /** True of a bot, and of a ship whose commands have stopped. */
    boolean isOnAutopilot(long now) {
        return now >= autopilotFrom;
    }

    Point position() {
        return new Point(x, y);
    }

    /** Begins a life: at rest, shielded, and facing the middle of the arena. */
    void launch(Point at, long now) {
        x = at.x();
        y = at.y();
        vx = 0;
        vy = 0;
        boostSteps = 0;
        chargeSteps = 0;
        health = FULL;
        fuel = FULL;
        shieldEndsAt = now + SHIELD_TICKS;
        spreadEndsAt = now;
        face(Space.MIDDLE);
    }

    void face(Point target) {
        angle = (position().angleTo(target) + 2 * Math.PI) % (2 * Math.PI);
    }

    /** Returns how far the ship must turn to reach a course, from -π to π. */
    double offset(double course) {
        return Math.IEEEremainder(course - angle, 2 * Math.PI);
    }

    void boost() {
        fuel -= BOOST_FUEL;
        boostSteps = BOOST_STEPS;
    }

    /** Returns the bullets of one shot, or none if the gun isn't ready. Shooting drops the shield. */
    List<Bullet> shoot(long now) {
        if (!alive() || reloadSteps > 0) return List.of();
        reloadSteps = RELOAD_STEPS;
        dropShield(now);
        List<Double> fan = now < spreadEndsAt ? List.of(-0.14, 0.0, 0.14) : List.of(0.0);
        return fan.stream().map(offset -> new Bullet(this, angle + offset, now)).toList();
    }

    void discharge(long now) {
        chargeSteps = CHARGE_STEPS;
        dropShield(now);
    }

    private void dropShield(long now) {
        shieldEndsAt = Math.min(shieldEndsAt, now);
    }

    void hurt(int damage, long now) {
        if (now >= shieldEndsAt) health = Math.max(0, health - damage);
    }

    void score(long now) {
        kills++;
        lastKillAt = now;
    }

    void refuel(int amount) {
        fuel = Math.min(FULL, fuel + amount);
    }

    void collect(Pickup.Kind kind, long now) {
        switch (kind) {
            case REPAIR -> health = FULL;
            case FUEL -> fuel = FULL;
            case SPREAD -> spreadEndsAt = now + SPREAD_TICKS;
        }
    }
}
