package dev.tickwire.bench.scene;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Range;
import dev.tickwire.Sync;

/** The world of a crowd that is scaled up, to as much as ten times the area. */
final class HugeSky extends Sky<HugeSky.Ship> {
    static final int WIDTH = 72_100;
    static final int HEIGHT = 48_067;

    static final class Ship extends Sky.Pilot {
        @Sync(as = X) @Range(min = 0, max = WIDTH, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = HEIGHT, decimals = 1) double y;

        Ship(Flight flight, String name) {
            super(flight, name);
        }

        @Override
        void show() {
            super.show();
            x = flight.x;
            y = flight.y;
        }
    }

    static final class Drone extends Sky.Wanderer {
        @Sync(as = X) @Range(min = 0, max = WIDTH, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = HEIGHT, decimals = 1) double y;

        Drone(Flight flight) {
            super(flight);
        }

        @Override
        void show() {
            super.show();
            x = flight.x;
            y = flight.y;
        }
    }

    HugeSky(Scene scene) {
        super(scene);
    }

    @Override
    Ship newPilot(Flight flight, String name) {
        return new Ship(flight, name);
    }

    @Override
    Drone newDrone(Flight flight) {
        return new Drone(flight);
    }
}
