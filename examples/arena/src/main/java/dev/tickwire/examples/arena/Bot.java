package dev.tickwire.examples.arena;

import static java.util.Comparator.comparingDouble;

import dev.tickwire.World;
import java.time.Duration;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Flies a ship with a player's controls. It reacts slowly, wobbles, and never leads its target, boosts or beams. */
final class Bot {
    static final Duration REACTION_TIME = Duration.ofMillis(300);
    private static final int SIGHT = 620;
    private static final double WOBBLE = 0.35;

    private final Ship ship;
    private final World world;
    private final RandomGenerator random;
    private final Space space;
    private Point waypoint;

    Bot(Ship ship, World world, RandomGenerator random) {
        this.ship = ship;
        this.world = world;
        this.random = random;
        space = new Space(world, random);
        waypoint = space.clearSpot();
    }

    void think() {
        Point here = ship.position();
        if (here.distanceTo(waypoint) < 200) waypoint = space.clearSpot();
        Optional<Point> enemy = nearestEnemy();
        Optional<Point> repair = ship.health <= Ship.FULL / 2 ? nearestRepair() : Optional.empty();
        Point goal = repair.or(() -> enemy).orElse(waypoint);

        double course = here.angleTo(goal) + random.nextDouble(-WOBBLE, WOBBLE);
        boolean tooClose = repair.isEmpty() && enemy.isPresent() && here.distanceTo(goal) < 220;
        boolean blocked = repair.isEmpty() && space.isSolid(here.moved(course, 110));
        boolean fire = enemy.filter(this::isAhead).isPresent() && random.nextDouble() < 0.7;
        ship.autopilot = new Controls(0, true, tooClose || blocked ? course + Math.PI / 2 : course, true, fire);
    }

    private boolean isAhead(Point target) {
        return Math.abs(ship.offset(ship.position().angleTo(target))) < 0.5;
    }

    private Optional<Point> nearestEnemy() {
        return nearest(world.near(Ship.class, ship.x, ship.y, SIGHT).stream()
                .filter(other -> other != ship && other.isTarget())
                .map(Ship::position));
    }

    private Optional<Point> nearestRepair() {
        return nearest(world.near(Pickup.class, ship.x, ship.y, SIGHT / 2.0).stream()
                .filter(pickup -> pickup.kind == Pickup.Kind.REPAIR)
                .map(Pickup::position));
    }

    private Optional<Point> nearest(Stream<Point> points) {
        return points.min(comparingDouble(ship.position()::distanceTo));
    }
}
