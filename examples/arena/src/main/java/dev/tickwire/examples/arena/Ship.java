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
    static final int RELOAD_TICKS = TICK_RATE / 6;
    static final int SPREAD_TICKS = 10 * TICK_RATE;
    private static final int BOOST_TICKS = TICK_RATE * 2 / 3;
    private static final double TURN_RATE = 3.4;
    private static final double THRUST = 680;
    private static final double BOOST_THRUST = 1900;
    private static final double DRAG = 1.9;
    private static final double BOUNCE = 0.6;

    // Everyone who has the ship in view sees these.
    @Sync final Pilot pilot;
    @Sync(as = X) @Range(min = 0, max = Space.WIDTH, decimals = 1) double x;
    @Sync(as = Y) @Range(min = 0, max = Space.HEIGHT, decimals = 1) double y;
    @Sync(as = ANGLE) @Range(min = 0, max = 6.283, decimals = 3) double angle;
    @Sync @Range(min = 0, max = FULL) int health;
    @Sync boolean thrusting;
    @Sync(as = TICK) long boostEndsAt;
    @Sync(as = TICK) long shieldEndsAt;

    // Only the ship's own client sees these.
    @Sync(to = OWNER) @Range(min = 0, max = FULL) int fuel;
    @Sync(to = OWNER) @Range(min = 0, max = 999) int kills;
    @Sync(to = OWNER) @Range(min = 0, max = 999) int place;
    @Sync(to = OWNER) @Range(min = 0, max = 9999) int pingMs;
    @Sync(to = OWNER, as = TICK) long spreadEndsAt;

    // Its own client is sent these once a second, if it asks for stats on the catalog wire.
    @Stat(counter = true)
    int shots;

    @Stat(counter = true)
    int hits;

    // These never leave the server.
    boolean firing;
    long lastKillAt;
    private long reloadedAt;
    private int turn;
    private double course;
    private double vx;
    private double vy;

    Ship(Pilot pilot) {
        this.pilot = pilot;
    }

    boolean alive() {
        return health > 0;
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
        health = FULL;
        fuel = FULL;
        shieldEndsAt = now + SHIELD_TICKS;
        spreadEndsAt = now;
        face(Space.MIDDLE);
    }

    void face(Point target) {
        angle = position().angleTo(target);
        course = angle;
    }

    /** Flies as keys do: keeps turning left (-1) or right (1), or holds its course (0). */
    void steer(int turn, boolean thrust) {
        this.turn = turn;
        course = angle;
        thrusting = thrust;
    }

    /** Flies as a stick does: turns the short way to a course, and holds it. */
    void aim(double course, boolean thrust) {
        turn = 0;
        this.course = course;
        thrusting = thrust;
    }

    /** Returns how far the ship must turn to reach a course, from -π to π. */
    double offset(double course) {
        return Math.IEEEremainder(course - angle, 2 * Math.PI);
    }

    void boost(long now) {
        fuel -= BOOST_FUEL;
        boostEndsAt = now + BOOST_TICKS;
    }

    void fly(double dt, long now) {
        if (!alive()) return;
        double maxTurn = TURN_RATE * dt;
        if (turn != 0) course = angle + turn * maxTurn;
        angle += clamp(offset(course), -maxTurn, maxTurn);

        double thrust = thrusting ? THRUST : 0;
        if (now < boostEndsAt) thrust = BOOST_THRUST;
        vx += (Math.cos(angle) * thrust - vx * DRAG) * dt;
        vy += (Math.sin(angle) * thrust - vy * DRAG) * dt;
        x += vx * dt;
        y += vy * dt;

        if (x < RADIUS) push(0, RADIUS - x);
        if (y < RADIUS) push(Math.PI / 2, RADIUS - y);
        if (x > Space.WIDTH - RADIUS) push(Math.PI, x - (Space.WIDTH - RADIUS));
        if (y > Space.HEIGHT - RADIUS) push(-Math.PI / 2, y - (Space.HEIGHT - RADIUS));
    }

    void bounceOff(Rock rock) {
        double overlap = RADIUS - rock.distanceTo(position());
        if (overlap > 0) push(rock.position().angleTo(position()), overlap);
    }

    /** Moves the ship out of something solid, and turns back the speed with which it went in. */
    private void push(double direction, double distance) {
        double outX = Math.cos(direction);
        double outY = Math.sin(direction);
        double kick = (1 + BOUNCE) * Math.max(0, -(vx * outX + vy * outY));
        x += outX * distance;
        y += outY * distance;
        vx += outX * kick;
        vy += outY * kick;
    }

    /** Returns the bullets of one shot, or none if the gun isn't ready. Shooting drops the shield. */
    List<Bullet> shoot(long now) {
        if (!alive() || now < reloadedAt) return List.of();
        reloadedAt = now + RELOAD_TICKS;
        shieldEndsAt = Math.min(shieldEndsAt, now);
        if (now >= spreadEndsAt) return List.of(new Bullet(this, angle));
        return List.of(new Bullet(this, angle - 0.14), new Bullet(this, angle), new Bullet(this, angle + 0.14));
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

    private static double clamp(double value, double min, double max) {
        return Math.max(min, Math.min(max, value));
    }
}
