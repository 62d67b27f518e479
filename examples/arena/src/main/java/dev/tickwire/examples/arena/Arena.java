package dev.tickwire.examples.arena;

import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.TICK;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Past;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.math.Vec3;
import java.time.Duration;
import java.util.List;

/** One match of the shooter: whoever has the most kills when the clock runs out wins the round. */
public final class Arena extends Instance<Arena.Join, Ship> {
    public static final int BOTS = 20;
    public static final int MAX_BOTS = 200;
    static final int TICK_RATE = 60;
    static final Duration ROUND_LENGTH = Duration.ofMinutes(2);
    private static final Duration RESULTS_LENGTH = Duration.ofSeconds(8);
    private static final int VIEW_RADIUS = 1000;
    private static final int MINIMAP_CELL = 200;
    private static final int ROCKS = 22;
    private static final int PICKUPS = 18;

    /** The game as it is usually played. The build hands this to {@code tickwire generate} for the page's types. */
    public static Game game() {
        return game(BOTS);
    }

    /** The game with that many bots in each match. */
    public static Game game(int bots) {
        return game(bots, ROUND_LENGTH);
    }

    static Game game(int bots, Duration roundLength) {
        if (bots < 0 || bots > MAX_BOTS) {
            throw new IllegalArgumentException("There can't be %d bots. Give 0 to %d.".formatted(bots, MAX_BOTS));
        }
        return Game.builder("arena", Arena.class, () -> new Arena(bots, roundLength))
                .entities(Bullet.class, Pickup.class, Rock.class)
                .events(Hit.class, Beamed.class, Kill.class, Collected.class)
                .tickRate(TICK_RATE)
                .sendRate(20)
                .seats(32)
                .maxRewind(Duration.ofSeconds(1)) // Enough for the worst link that the page can simulate.
                .view(View.radius(VIEW_RADIUS))
                .grid("minimap", MINIMAP_CELL, Ship.class, Pickup.class) // Counted for catalog clients.
                .roomsOnDemand()
                .build();
    }

    enum Phase {
        FIGHT,
        RESULTS
    }

    // What clients send. A value outside its range never reaches the game.

    record Join(@MaxSize(bytes = 96) String name) {}

    /** The page's panel turns {@code compensate} off, to show what it does. */
    record Shot(
            @Sync(as = ANGLE) @Range(min = 0, max = 6.283, decimals = 3) double aim,

            boolean compensate) {}

    // What clients are told of, once.

    record Hit(Point at, Ship ship, boolean fatal) {}

    record Beamed(
            Ship shooter,
            @Range(min = 0, max = 359) int hue,
            Point from,

            @Sync(as = ANGLE) @Range(min = 0, max = 6.283, decimals = 3) double angle,

            @Range(min = 0, max = Beam.RANGE, decimals = 0) double length) {}

    record Kill(Pilot killer, Pilot victim) {}

    record Collected(Pickup.Kind kind) {}

    // What every client sees. Tickwire sends a field when it changes, and a final one only once.

    @Sync final int width = Space.WIDTH;
    @Sync final int height = Space.HEIGHT;
    @Sync final int viewRadius = VIEW_RADIUS;
    @Sync Phase phase = Phase.FIGHT;
    @Sync(as = TICK) long phaseEndsAt;
    @Sync @MaxSize(items = Standing.PLACES) List<Standing> leaderboard = List.of();

    private final int bots;
    private final Duration roundLength;
    private int launched;

    Arena(int bots, Duration roundLength) {
        this.bots = bots;
        this.roundLength = roundLength;
    }

    @Override
    protected void onCreate(Creation creation) {
        for (int i = 0; i < ROCKS; i++) spawn(new Rock(space().clearSpot(), random()));
        for (int i = 0; i < PICKUPS; i++) spawn(new Pickup(space().clearSpot(), random()));
        for (int i = 0; i < bots; i++) {
            Ship ship = spawn(new Ship(Pilot.bot(launched++))); // A player that the game spawns takes no seat.
            ship.launch(space().clearSpot(), tick());
            timers().every(Bot.REACTION_TIME, new Bot(ship, world(), random())::think);
        }
        timers().every(Duration.ofMillis(250), () -> players().forEach(ship -> ship.refuel(1)));
        startRound();
    }

    @Override
    protected Ship onJoin(Arrival<Join> arrival) {
        Ship ship = new Ship(Pilot.human(launched++, arrival.fields().name()));
        ship.launch(space().clearSpot(), tick());
        // Friends shouldn't have to search for each other.
        players().stream()
                .filter(other -> !other.pilot.bot() && !other.away)
                .findFirst()
                .ifPresent(friend -> {
                    ship.launch(space().clearSpotNear(friend.position()), tick());
                    ship.face(friend.position());
                });
        return ship;
    }

    // A client that loses its link keeps its seat for a while, and gets the same ship back.

    @Override
    protected void onDrop(Ship ship) {
        ship.away = true;
    }

    @Override
    protected void onResume(Ship ship) {
        ship.away = false;
    }

    /** Each command is one step, so the page can predict its ship. No more than one runs in a tick. */
    @Command(perTick = 1)
    void fly(Ship ship, Controls controls) {
        ship.commanded(tick());
        step(ship, controls);
    }

    @Command
    void boost(Ship ship) {
        if (!ship.alive()) return;
        if (ship.fuel < Ship.BOOST_FUEL) throw new Refusal("Out of fuel"); // Only the sender is told.
        ship.boost();
    }

    /** {@code seen} has the other ships where the shooter's page drew them, so a beam that looked right hits. */
    @Command
    void beam(Ship ship, Shot shot, Past seen) {
        if (!ship.alive() || phase != Phase.FIGHT) return;
        if (ship.chargeSteps > 0) throw new Refusal("The beam is charging");
        ship.discharge(tick());
        ship.shots++;
        Beam beam = Beam.trace(
                ship,
                shot.aim(),
                world().all(Rock.class),
                players(),
                shot.compensate() ? seen::positionOf : world()::positionOf);
        Beamed beamed = new Beamed(ship, ship.pilot.hue(), ship.position(), beam.angle(), beam.length());
        events().near(ship.x, ship.y, VIEW_RADIUS + Beam.RANGE, beamed);
        Ship victim = beam.victim();
        if (victim != null) hit(ship, victim, victim.position(), Beam.DAMAGE);
    }

    @Override
    protected void onTick(double dt) {
        for (Ship ship : players()) {
            if (ship.isOnAutopilot(tick())) step(ship, ship.autopilot); // With no bot at the controls, it coasts.
        }
        for (Ship ship : players()) {
            if (!ship.isTarget()) continue;
            for (Pickup pickup : world().near(Pickup.class, ship.x, ship.y, Pickup.REACH)) collect(ship, pickup);
        }
        for (Bullet bullet : world().all(Bullet.class)) {
            Vec3 place = world().positionOf(bullet);
            Point at = new Point(place.x(), place.y());
            if (bullet.spent(tick()) || space().isSolid(at) || strike(bullet, at)) destroy(bullet);
        }
        if (phase == Phase.FIGHT) leaderboard = Standing.rank(players()); // Sent only if it differs.
    }

    private void step(Ship ship, Controls controls) {
        Flight.step(ship, controls, world().all(Rock.class));
        if (!controls.fire() || phase != Phase.FIGHT) return;
        for (Bullet bullet : ship.shoot(tick())) {
            spawn(bullet);
            ship.shots++;
        }
    }

    /** Hurts the ship that a bullet has reached, and tells whether there was one. */
    private boolean strike(Bullet bullet, Point at) {
        for (Ship ship : world().near(Ship.class, at.x(), at.y(), Ship.RADIUS)) {
            if (ship == bullet.shooter || !ship.isTarget()) continue;
            hit(bullet.shooter, ship, at, bullet.damage());
            return true;
        }
        return false;
    }

    private void hit(Ship shooter, Ship ship, Point at, int damage) {
        shooter.hits++;
        ship.hurt(damage, tick());
        events().near(ship.x, ship.y, VIEW_RADIUS, new Hit(at, ship, !ship.alive()));
        if (!ship.alive()) kill(shooter, ship);
    }

    private void kill(Ship killer, Ship victim) {
        killer.score(tick());
        events().toAll(new Kill(killer.pilot, victim.pilot));
        timers().after(Ship.RESPAWN_DELAY, () -> relaunch(victim));
    }

    private void relaunch(Ship ship) {
        ship.launch(space().clearSpot(), tick());
        world().teleport(ship); // So that it isn't seen to fly there.
    }

    private void collect(Ship ship, Pickup pickup) {
        ship.collect(pickup.kind, tick());
        events().to(ship, new Collected(pickup.kind));
        destroy(pickup);
        timers().after(Pickup.REGROWTH, () -> spawn(new Pickup(space().clearSpot(), random())));
    }

    private void startRound() {
        for (Ship ship : players()) ship.kills = 0;
        enter(Phase.FIGHT, roundLength, this::endRound);
    }

    private void endRound() {
        world().all(Bullet.class).forEach(this::destroy);
        enter(Phase.RESULTS, RESULTS_LENGTH, this::startRound);
    }

    private void enter(Phase next, Duration length, Runnable atItsEnd) {
        phase = next;
        phaseEndsAt = tick() + timers().ticksIn(length);
        timers().after(length, atItsEnd);
    }

    private Space space() {
        return new Space(world(), random());
    }
}
