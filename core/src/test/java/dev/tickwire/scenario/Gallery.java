package dev.tickwire.scenario;

import static dev.tickwire.Sync.Role.SINCE;
import static dev.tickwire.Sync.Role.VX;
import static dev.tickwire.Sync.Role.VY;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Past;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A shooting gallery: steps, darts that move by formula, and shots that look back. */
final class Gallery extends Instance<Yard.Join, Yard.Kid> {
    static final class Dart extends Entity {
        @Sync(as = X) @Range(min = 0, max = 100_000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 100_000, decimals = 1) double y;
        @Sync(as = VX) @Range(min = -1000, max = 1000, decimals = 1) double vx;
        @Sync(as = VY) @Range(min = -1000, max = 1000, decimals = 1) double vy;
        @Sync(as = SINCE) long since;

        Dart(double x, double vx, long since) {
            this.x = x;
            this.vx = vx;
            this.since = since;
        }
    }

    final List<String> log = new ArrayList<>();
    Runnable whenTicked = () -> {};
    Consumer<Past> whenShot = seen -> {};

    static Rig<Gallery> rig(UnaryOperator<Game.Builder<?>> settings) {
        return new Rig<>(
                Gallery.class, new Gallery(), builder -> settings.apply(builder.entities(Dart.class, Yard.Ball.class)));
    }

    @Override
    protected Yard.Kid onJoin(Arrival<Yard.Join> arrival) {
        return new Yard.Kid(arrival.fields().name());
    }

    @Override
    protected void onLeave(Yard.Kid kid, Departure departure) {
        log.add("%s %s at x %.0f".formatted(kid.name, departure.reason(), kid.x));
    }

    @Override
    protected void onTick(double dt) {
        whenTicked.run();
    }

    @Command(perTick = 1)
    void step(Yard.Kid kid) {
        kid.x++;
    }

    @Command(perTick = 2)
    void sidestep(Yard.Kid kid) {
        kid.y++;
    }

    @Command(latest = true)
    void wave(Yard.Kid kid) {
        log.add("wave at x %.0f".formatted(kid.x));
    }

    @Command(roles = "host")
    void reset(Yard.Kid kid) {
        log.add("reset");
    }

    @Command
    void shoot(Yard.Kid kid, Past seen) {
        whenShot.accept(seen);
    }
}
