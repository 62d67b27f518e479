package dev.tickwire.bench.scene;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.ANGLE;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Entity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The rules that every scene shares. A position's range is part of its type, so each size of world is a subclass. */
public abstract class Sky<P extends Sky.Pilot> extends Instance<Sky.Join, P> {
    record Join(@MaxSize(bytes = 8) String name) {}

    record Steer(@Range(min = -2, max = 2, decimals = 2) double turn) {}

    abstract static class Pilot extends Player {
        @Sync(as = ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) double angle;
        @Sync @Range(min = 0, max = 100) int hp;
        @Sync @MaxSize(bytes = 8) final String name;
        @Sync(to = OWNER) @Range(min = 0, max = 1000) int fuel = 1000;

        final Flight flight;

        Pilot(Flight flight, String name) {
            this.flight = flight;
            this.name = name;
        }

        void show() {
            angle = flight.angle;
            hp = flight.hp;
        }
    }

    abstract static class Wanderer extends Entity {
        @Sync(as = ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) double angle;
        @Sync @Range(min = 0, max = 100) int hp;

        final Flight flight;
        long nextTurnTick;

        Wanderer(Flight flight) {
            this.flight = flight;
        }

        void show() {
            angle = flight.angle;
            hp = flight.hp;
        }
    }

    private final Scene scene;
    private boolean frozen;

    Sky(Scene scene) {
        this.scene = scene;
    }

    abstract P newPilot(Flight flight, String name);

    abstract Wanderer newDrone(Flight flight);

    /** Stops all movement from the next tick on, and then gives every object as it stands. Any thread may call it. */
    public CompletableFuture<List<Sighting>> freeze() {
        return CompletableFuture.supplyAsync(
                () -> {
                    frozen = true;
                    return Stream.concat(
                                    players().stream().map(pilot -> pilot.flight.sighting(pilot.name)),
                                    world().all(Wanderer.class).stream().map(drone -> drone.flight.sighting("")))
                            .toList();
                },
                executor());
    }

    @Override
    protected void onCreate(Creation creation) {
        for (int i = 0; i < scene.drones(); i++) spawn(newDrone(new Flight(scene, random())));
    }

    @Override
    protected P onJoin(Arrival<Join> arrival) {
        return newPilot(new Flight(scene, random()), arrival.fields().name());
    }

    @Command
    void steer(P pilot, Steer steer) {
        pilot.flight.turn = steer.turn();
    }

    @Override
    protected void onTick(double dt) {
        if (frozen) return;
        RandomGenerator random = random();
        long tick = tick();
        for (Pilot pilot : players()) {
            pilot.flight.advance(dt, random);
            pilot.show();
            if (tick % 10 == 0) pilot.fuel = pilot.fuel == 0 ? 1000 : pilot.fuel - 1;
        }
        for (Wanderer drone : world().all(Wanderer.class)) {
            if (tick >= drone.nextTurnTick) {
                drone.flight.turn = Flight.drawTurn(random);
                drone.nextTurnTick = tick + random.nextInt(10, 41);
            }
            drone.flight.advance(dt, random);
            drone.show();
        }
    }
}
