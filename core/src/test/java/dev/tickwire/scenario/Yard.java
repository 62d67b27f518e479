package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Entity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A small game that writes down what happens to it, and whose hooks a test can script. */
class Yard extends Instance<Yard.Join, Yard.Kid> {
    record Join(@MaxSize(bytes = 16) String name) {}

    record Walk(@Range(min = 0, max = 5000, decimals = 1) double x) {}

    record Aim(Ball ball, @Sync(as = TICK) long seenAt) {}

    record Shout(@MaxSize(bytes = 16) String text) {}

    static final class Kid extends Player {
        @Sync(as = X) @Range(min = 0, max = 5000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 5000, decimals = 1) double y;
        @Sync @MaxSize(bytes = 16) final String name;
        @Sync(to = OWNER) @Range(min = 0, max = 100) int sweets = 5;
        @Sync Ball favourite;

        int mood;

        Kid(String name) {
            this.name = name;
        }
    }

    static class Ball extends Entity {
        @Sync(as = X) @Range(min = 0, max = 5000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 5000, decimals = 1) double y;
        @Sync(as = TICK) long kickedAt;

        Ball(double x, double y) {
            this.x = x;
            this.y = y;
        }
    }

    static final class Sign extends Entity {
        @Sync @MaxSize(bytes = 100_000) String text;

        Sign(String text) {
            this.text = text;
        }
    }

    @Sync int score;

    final List<String> log = new ArrayList<>();
    Runnable whenCreated = () -> {};
    Runnable whenTicked = () -> {};
    Function<String, Kid> whenJoined = Kid::new;
    Consumer<Kid> whenLeft = kid -> {};
    Consumer<Kid> whenDropped = kid -> {};
    Aim lastAim;
    double lastDt;

    Kid kid(String name) {
        return players().stream()
                .filter(kid -> kid.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Override
    protected void onCreate(Creation creation) {
        log.add("create " + creation.instanceId() + " " + creation.room().orElseThrow() + " at " + tick());
        whenCreated.run();
    }

    @Override
    protected Kid onJoin(Arrival<Join> arrival) {
        Kid kid = whenJoined.apply(arrival.fields().name());
        log.add("join " + arrival.fields().name());
        return kid;
    }

    @Override
    protected void onDrop(Kid kid) {
        log.add("drop " + kid.name);
        whenDropped.accept(kid);
    }

    @Override
    protected void onResume(Kid kid) {
        log.add("resume " + kid.name);
    }

    @Override
    protected void onLeave(Kid kid, Departure departure) {
        log.add("leave " + kid.name + " " + departure.reason());
        whenLeft.accept(kid);
    }

    @Override
    protected void onTick(double dt) {
        lastDt = dt;
        whenTicked.run();
    }

    @Override
    protected void onDispose(Disposal disposal) {
        log.add("dispose " + disposal.reason());
    }

    @Command
    void walk(Kid kid, Walk walk) {
        kid.x = walk.x();
    }

    @Command
    void eat(Kid kid) {
        if (kid.sweets == 0) throw new Refusal("no sweets left");
        kid.sweets--;
    }

    @Command(perSecond = 3)
    void cheer(Kid kid) {
        score++;
    }

    @Command
    void count(Kid kid) {
        score++;
    }

    @Command
    void aim(Kid kid, Aim aim) {
        lastAim = aim;
    }

    @Command
    void trip(Kid kid) {
        throw new IllegalStateException("the database password is hunter2");
    }
}
