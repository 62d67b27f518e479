package dev.tickwire.bench.scene;

import java.util.random.RandomGenerator;

/** How a player or drone moves, and how its health changes. */
public final class Flight {
    private static final double TAU = 2 * Math.PI;

    private final Scene scene;
    private final double speed;
    double x;
    double y;
    double angle;
    double turn;
    int hp = 100;

    Flight(Scene scene, RandomGenerator random) {
        this.scene = scene;
        x = random.nextDouble(scene.width());
        y = random.nextDouble(scene.height());
        angle = random.nextDouble(TAU);
        speed = random.nextDouble(60, 180);
    }

    /** Draws a rate of turn, in radians a second. Half of them are straight on. */
    public static double drawTurn(RandomGenerator random) {
        return random.nextBoolean() ? 0 : random.nextDouble(-2, 2);
    }

    void advance(double dt, RandomGenerator random) {
        angle += turn * dt;
        x += Math.cos(angle) * speed * dt;
        y += Math.sin(angle) * speed * dt;
        if (x < 0 || x > scene.width()) {
            x = x < 0 ? 0 : scene.width();
            angle = Math.PI - angle;
        }
        if (y < 0 || y > scene.height()) {
            y = y < 0 ? 0 : scene.height();
            angle = -angle;
        }
        angle -= TAU * Math.floor(angle / TAU);
        if (random.nextInt(100) == 0) hp = random.nextInt(101);
    }

    Sighting sighting(String name) {
        return Sighting.of(name, x, y, angle, hp);
    }
}
