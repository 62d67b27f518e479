package dev.tickwire.examples.arena;

import dev.tickwire.World;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The arena's walls and rocks, and the room between them. */
record Space(World world, RandomGenerator random) {
    static final int WIDTH = 3200;
    static final int HEIGHT = 2400;
    static final Point MIDDLE = new Point(WIDTH / 2.0, HEIGHT / 2.0);
    private static final int ELBOW_ROOM = 160;

    boolean isSolid(Point point) {
        return !isClear(point, 0);
    }

    Point clearSpot() {
        return firstClear(() -> new Point(random.nextDouble(WIDTH), random.nextDouble(HEIGHT)))
                .orElse(MIDDLE);
    }

    /** Returns a spot close enough to another that no rock is between them, if that one is clear too. */
    Point clearSpotNear(Point other) {
        return firstClear(() -> other.moved(random.nextDouble(2 * Math.PI), 2 * ELBOW_ROOM))
                .orElseGet(this::clearSpot);
    }

    private Optional<Point> firstClear(Supplier<Point> spots) {
        return Stream.generate(spots)
                .limit(200)
                .filter(spot -> isClear(spot, ELBOW_ROOM))
                .findFirst();
    }

    /** Tells whether every wall and rock is further from a point than a margin. */
    boolean isClear(Point point, double margin) {
        return Math.abs(point.x() - MIDDLE.x()) < MIDDLE.x() - margin
                && Math.abs(point.y() - MIDDLE.y()) < MIDDLE.y() - margin
                && world.near(Rock.class, point.x(), point.y(), Rock.MAX_RADIUS + margin).stream()
                        .allMatch(rock -> rock.distanceTo(point) > margin);
    }
}
