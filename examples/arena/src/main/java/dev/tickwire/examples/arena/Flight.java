package dev.tickwire.examples.arena;

import java.util.Collection;

/**
 * How a ship moves. The page predicts its own ship with the same steps, in {@code web/flight.ts}, and {@code
 * FlightTest} holds the two to each other. A step reads only what the ship's own client is sent, and no clock.
 */
final class Flight {
    private static final double DT = 1.0 / Arena.TICK_RATE;
    private static final double TURN = 2 * Math.PI;
    private static final double MAX_TURN = 3.4 * DT;
    private static final double THRUST = 680;
    private static final double BOOST_THRUST = 1900;
    private static final double DRAG = 1.9;
    private static final double BOUNCE = 0.6;

    private Flight() {}

    static void step(Ship ship, Controls controls, Collection<Rock> rocks) {
        if (!ship.alive()) return;
        double turn = controls.aiming() ? ship.offset(controls.course()) : controls.turn();
        ship.angle = (ship.angle + Math.max(-MAX_TURN, Math.min(MAX_TURN, turn)) + TURN) % TURN;

        ship.thrusting = controls.thrust();
        ship.boosting = ship.boostSteps > 0;
        double thrust = ship.thrusting ? THRUST : 0;
        if (ship.boosting) thrust = BOOST_THRUST;
        ship.vx += (Math.cos(ship.angle) * thrust - ship.vx * DRAG) * DT;
        ship.vy += (Math.sin(ship.angle) * thrust - ship.vy * DRAG) * DT;
        ship.x += ship.vx * DT;
        ship.y += ship.vy * DT;

        push(ship, 0, Ship.RADIUS - ship.x);
        push(ship, TURN / 4, Ship.RADIUS - ship.y);
        push(ship, TURN / 2, ship.x + Ship.RADIUS - Space.WIDTH);
        push(ship, -TURN / 4, ship.y + Ship.RADIUS - Space.HEIGHT);
        for (Rock rock : rocks) {
            double overlap = Ship.RADIUS - rock.distanceTo(ship.position());
            if (overlap > 0) push(ship, rock.position().angleTo(ship.position()), overlap);
        }

        ship.boostSteps = Math.max(0, ship.boostSteps - 1);
        ship.reloadSteps = Math.max(0, ship.reloadSteps - 1);
        ship.chargeSteps = Math.max(0, ship.chargeSteps - 1);
    }

    /** Moves the ship out of something solid, if it is in it, and turns back the speed with which it went in. */
    private static void push(Ship ship, double direction, double overlap) {
        if (overlap <= 0) return;
        double outX = Math.cos(direction);
        double outY = Math.sin(direction);
        double kick = (1 + BOUNCE) * Math.max(0, -(ship.vx * outX + ship.vy * outY));
        ship.x += outX * overlap;
        ship.y += outY * overlap;
        ship.vx += outX * kick;
        ship.vy += outY * kick;
    }
}
