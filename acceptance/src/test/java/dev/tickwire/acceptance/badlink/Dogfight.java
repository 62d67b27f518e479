package dev.tickwire.acceptance.badlink;

import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Past;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.math.Vec3;

/** Ships that fly a step for each command, and a beam. The same step is in bad-link/pilot.ts. */
final class Dogfight extends Instance<Dogfight.Join, Dogfight.Ship> {
    private static final int TICK_MS = 20;
    private static final double DT = TICK_MS / 1000.0;
    private static final double SPEED = 300;
    private static final double TURN_RATE = 3;
    private static final double RADIUS = 10;

    record Join(int number) {}

    record Fly(@Range(min = -1, max = 1) int turn) {}

    record Beam(
            @Range(min = -3.1416, max = 3.1416, decimals = 4) double angle) {}

    static final class Ship extends Player {
        @Sync(as = X) @Range(min = -50_000, max = 50_000, decimals = 2) double x;
        @Sync(as = Y) @Range(min = -50_000, max = 50_000, decimals = 2) double y;
        @Sync(as = ANGLE) @Range(min = 0, max = 6.2832, decimals = 4) double angle;
    }

    int beams;
    int hits;
    int hitsWithNoCompensation;

    Game game() {
        return Game.builder("dogfight", Dogfight.class, () -> this)
                .tickRate(1000 / TICK_MS)
                .sendRate(20)
                .build();
    }

    @Override
    protected Ship onJoin(Arrival<Join> arrival) {
        Ship ship = new Ship();
        ship.y = 400 * arrival.fields().number();
        return ship;
    }

    @Command(perTick = 1)
    void fly(Ship ship, Fly fly) {
        ship.angle += fly.turn() * TURN_RATE * DT;
        ship.x += Math.cos(ship.angle) * SPEED * DT;
        ship.y += Math.sin(ship.angle) * SPEED * DT;
    }

    /** Judges each beam twice: by what its shooter saw, and by the present. */
    @Command
    void beam(Ship ship, Beam beam, Past seen) {
        beams++;
        for (Ship other : players()) {
            if (other == ship) continue;
            if (strikes(ship, beam, seen.positionOf(other))) hits++;
            if (strikes(ship, beam, world().positionOf(other))) hitsWithNoCompensation++;
        }
    }

    private static boolean strikes(Ship from, Beam beam, Vec3 target) {
        double dx = target.x() - from.x;
        double dy = target.y() - from.y;
        double along = dx * Math.cos(beam.angle()) + dy * Math.sin(beam.angle());
        double across = dy * Math.cos(beam.angle()) - dx * Math.sin(beam.angle());
        return along > 0 && Math.abs(across) <= RADIUS;
    }
}
