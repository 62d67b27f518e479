package dev.tickwire.acceptance.wires;

import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static dev.tickwire.Sync.Role.Z;

import dev.tickwire.Arrival;
import dev.tickwire.Catalog;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.random.RandomGenerator;

/** A game that uses every codec, is always in motion, and keeps a copy of its objects at each tick. Their names are unique. */
final class Survey extends Instance<Survey.Join, Survey.Rover> {
    record Join(@MaxSize(bytes = 16) String name) {}

    /** A command, and the event that echoes it. */
    record Report(
            Readings readings,

            @Sync(as = TICK) @Catalog(codec = Catalog.Codec.TICK_LO) long taken,

            @MaxSize(items = 4) @Range(min = 0, max = 100, decimals = 1) List<Vec2> route,

            @MaxSize(items = 4) List<Rover> about) {}

    static final class Rover extends Player {
        @Sync @MaxSize(bytes = 16) String name;
        @Sync(as = X) @Range(min = -100, max = 100, decimals = 2) double x;
        @Sync(as = Y) @Range(min = -100, max = 100, decimals = 2) double y;
        @Sync(as = TICK) long seated;
        @Sync Probe probe;
        @Sync(to = Sync.Audience.OWNER) Readings lastSent;
        @Sync(to = Sync.Audience.OWNER) @MaxSize(items = 8) final List<Probe> launched = new ArrayList<>();
    }

    static final class Probe extends Entity {
        @Sync @MaxSize(bytes = 16) final String name;
        @Sync final Rover owner;
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) double east;
        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double north;
        @Sync(as = Z) @Range(min = 0, max = 100) int floor;
        @Sync Readings readings;

        Probe(String name, Rover owner) {
            this.name = name;
            this.owner = owner;
        }
    }

    static final class Flag extends Entity {
        @Sync @MaxSize(bytes = 16) final String name;
        @Sync(as = X) final float x;
        @Sync(as = Y) final float y;

        Flag(String name, float x, float y) {
            this.name = name;
            this.x = x;
            this.y = y;
        }
    }

    /** The server's tick, by which a view finds its copy. */
    @Sync int clock;
    @Sync Readings weather;

    /** By tick and then by name, with the instance under the empty one. */
    final Map<Integer, Map<String, Truth>> history = new ConcurrentHashMap<>();

    /** The reports as the game was handed them. */
    final Queue<Truth> heard = new ConcurrentLinkedQueue<>();

    private final RandomGenerator random = new SplittableRandom(1);
    private int made;

    static Game game(Survey only) {
        return Game.builder("survey", Survey.class, () -> only)
                .entities(Probe.class, Flag.class)
                .events(Report.class)
                .tickRate(60)
                .sendRate(30)
                .maxInstances(1)
                .build();
    }

    @Override
    protected Rover onJoin(Arrival<Join> arrival) {
        Rover rover = new Rover();
        rover.name = arrival.fields().name();
        rover.seated = tick();
        rover.lastSent = Readings.any(random);
        return rover;
    }

    @Command
    void report(Rover rover, Report report) {
        heard.add(Truth.of(report));
        events().toAll(report);
        rover.lastSent = report.readings();
        rover.probe = spawn(new Probe("probe " + made++, rover));
        rover.probe.readings = report.readings();
        rover.launched.add(rover.probe);
        if (rover.launched.size() > 2) destroy(rover.launched.remove(0));
        spawn(new Flag("flag " + made++, random.nextFloat(-1e4f, 1e4f), random.nextFloat()));
    }

    @Override
    protected void onTick(double dt) {
        clock = (int) tick();
        if (weather == null || random.nextInt(5) == 0) weather = Readings.any(random);
        Map<String, Truth> copies = new HashMap<>(Map.of("", Truth.of(this)));
        for (Rover rover : players()) {
            rover.x = 90 * Math.cos((double) (tick() + rover.seated * 20) / 40);
            rover.y = 90 * Math.sin((double) (tick() + rover.seated * 20) / 40);
            copies.put(rover.name, Truth.of(rover));
        }
        for (Probe probe : world().all(Probe.class)) {
            probe.east = (probe.east + 1.37) % 1000;
            probe.north = random.nextInt(20) == 0 ? random.nextDouble(900) : Math.min(1000, probe.north + 0.21);
            probe.floor = clock / 3 % 100;
            if (random.nextInt(10) == 0) probe.readings = Readings.any(random);
            copies.put(probe.name, Truth.of(probe));
        }
        for (Flag flag : world().all(Flag.class)) copies.put(flag.name, Truth.of(flag));
        history.put(clock, copies);
    }
}
