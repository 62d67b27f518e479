package dev.tickwire.acceptance.badlink;

import static dev.tickwire.Sync.Role.SINCE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.VX;
import static dev.tickwire.Sync.Role.VY;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Catalog;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A game in which every sheep changes on every tick, and that writes down what its clients should see. */
final class Pasture extends Instance<Pasture.Join, Pasture.Shepherd> {
    static final int TICK_RATE = 60;
    static final double TOLERANCE = 0.5;

    /** By then every client has joined. */
    static final int FIRST_CHECKED_STEP = 100;

    record Join(int number) {}

    /** A client's word on a step: its time, and the newest sheep and lamb in it. */
    record Point(
            int step,
            @Sync(as = TICK) long at,

            @Sync(as = TICK) @Catalog(codec = Catalog.Codec.TICK_LO) long briefly,

            Sheep sheep,
            Lamb lamb) {}

    /** It tells of the tick before. */
    record Bell(
            @Sync(as = TICK) @Catalog(codec = Catalog.Codec.TICK_LO) long rungAt) {}

    static final class Shepherd extends Player {
        final List<Integer> pointedSteps = new ArrayList<>();
    }

    static final class Sheep extends Entity {
        @Sync int serial;
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) @Catalog(tolerance = TOLERANCE)
        double x;

        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double y;

        /** It grows fast enough to overflow, again and again. */
        @Sync int wool;
        @Sync(as = TICK) long shornAt;
        @Sync Sheep friend;
        @Sync Lamb lamb;

        double heading;
        int growth;
    }

    /** It could hide, so each seat has a number of its own for it. */
    static final class Lamb extends Entity {
        @Sync int serial;

        @Override
        protected boolean visibleTo(Player viewer) {
            return true;
        }
    }

    static final class Ball extends Entity {
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) double x = 100;
        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double y = 500;
        @Sync(as = VX) @Range(min = -99, max = 99, decimals = 0) double vx = 60;
        @Sync(as = VY) @Range(min = -99, max = 99, decimals = 0) double vy;
        @Sync(as = SINCE) long since;
    }

    /** It teleports on every tick, and is only ever at 0 or at 1. */
    static final class Flea extends Entity {
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double y;
    }

    @Sync int step;
    @Sync boolean isChecked;

    final Map<Integer, Shepherd> shepherds = new HashMap<>();

    /** By step, as {@link Diary.Sighting#rows} has them. */
    final Map<Integer, List<List<Double>>> truth = new HashMap<>();

    final List<String> faults = new ArrayList<>();
    Runnable beforeCreate = () -> {};
    Flea flea;
    long sheepSteps;

    private final int lastStep;
    private final int checkEvery;
    private final Sheep[] flock;
    private final Map<Integer, Point> expectedPoints = new HashMap<>();
    private final Random dice = new Random(1);
    private Ball ball;
    private Sheep newest;
    private int serials;

    Pasture(int sheep, int lastStep, int checkEvery) {
        this.flock = new Sheep[sheep];
        this.lastStep = lastStep;
        this.checkEvery = checkEvery;
    }

    static boolean refuses(int step) {
        return step % 7 == 3;
    }

    Game game() {
        return Game.builder("pasture", Pasture.class, () -> this)
                .entities(Sheep.class, Lamb.class, Ball.class, Flea.class)
                .events(Bell.class)
                .tickRate(TICK_RATE)
                .sendRate(TICK_RATE)
                .build();
    }

    @Override
    protected void onCreate(Creation creation) {
        beforeCreate.run();
        flea = spawn(new Flea());
        ball = spawn(new Ball());
        ball.since = tick();
        for (int i = 0; i < flock.length; i++) breed(i);
    }

    @Override
    protected Shepherd onJoin(Arrival<Join> arrival) {
        return shepherds.computeIfAbsent(arrival.fields().number(), number -> new Shepherd());
    }

    @Command
    void point(Shepherd shepherd, Point point) {
        shepherd.pointedSteps.add(point.step);
        if (!point.equals(expectedPoints.get(point.step)))
            faults.add(point + " is not " + expectedPoints.get(point.step));
        if (refuses(point.step)) throw new Refusal("no");
    }

    @Override
    protected void onTick(double dt) {
        isChecked = false;
        if (step == lastStep) return;
        step++;
        // Half of the flock lives for the whole run, so that an error in its steps would add up.
        if (step % 4 == 0) breed(step / 4 % (flock.length / 2));
        if (step % 70 == 0) ball.since = tick();
        flea.x = 1 - flea.x;
        world().teleport(flea);
        for (Sheep sheep : flock) graze(sheep);
        isChecked = step >= FIRST_CHECKED_STEP && step % checkEvery == 0;
        if (isChecked) writeDown();
    }

    private void breed(int place) {
        if (flock[place] != null) {
            destroy(flock[place].lamb);
            destroy(flock[place]);
        }
        newest = spawn(new Sheep());
        newest.serial = ++serials;
        newest.lamb = spawn(new Lamb());
        newest.lamb.serial = ++serials;
        newest.x = dice.nextInt(1000);
        newest.y = dice.nextInt(1000);
        newest.shornAt = tick();
        flock[place] = newest;
    }

    private void graze(Sheep sheep) {
        sheepSteps++;
        sheep.heading += dice.nextDouble(-0.2, 0.2);
        sheep.x = Math.max(0, Math.min(1000, sheep.x + Math.cos(sheep.heading)));
        sheep.y = Math.max(0, Math.min(1000, sheep.y + Math.sin(sheep.heading)));
        sheep.wool += sheep.growth;
        switch (dice.nextInt(40)) {
            case 0 -> sheep.growth = dice.nextInt() >> dice.nextInt(32);
            case 1 -> sheep.shornAt = tick() + dice.nextInt(-50, 50);
            case 2 -> sheep.friend = flock[dice.nextInt(flock.length)];
            default -> {}
        }
    }

    private void writeDown() {
        List<List<Double>> rows = new ArrayList<>();
        rows.add(Diary.row(0, ball.x + (double) (tick() - ball.since), ball.y));
        for (Sheep sheep : flock) {
            int friend = Arrays.asList(flock).contains(sheep.friend) ? sheep.friend.serial : 0;
            rows.add(Diary.row(
                    sheep.serial,
                    sheep.x,
                    sheep.y,
                    sheep.wool,
                    (int) (sheep.shornAt - tick()),
                    friend,
                    sheep.lamb.serial));
        }
        truth.put(step, rows);
        expectedPoints.put(step, new Point(step, tick(), tick() - 2, newest, newest.lamb));
        events().toAll(new Bell(tick() - 1));
    }
}
