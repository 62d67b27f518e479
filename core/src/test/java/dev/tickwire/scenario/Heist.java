package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Audience.TRUSTED;
import static dev.tickwire.Sync.Role.SINCE;
import static dev.tickwire.Sync.Role.VX;
import static dev.tickwire.Sync.Role.VY;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Catalog;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Past;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.View;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;

/** A team game with a secret of every sort. Each object has a tag, by which tests know it on either wire. */
final class Heist extends Instance<Yard.Join, Heist.Agent> {
    record Probe(Mine mine) {}

    record Tip(int number, Mine mine) {}

    abstract static class Thing extends Entity {
        @Sync int tag;
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double y;

        int team;
    }

    static final class Agent extends Player {
        @Sync int tag;
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double y;
        @Sync @Catalog(group = "vitals")
        int health;

        @Sync(to = TRUSTED) @Catalog(group = "vitals")
        int ammo;

        @Sync(to = TRUSTED) final int pin;
        @Sync(to = OWNER) @MaxSize(bytes = 50_000) String diary = "";
        @Sync(to = OWNER) int found;

        int team;
        boolean cloaked;

        Agent(int pin) {
            this.pin = pin;
        }

        @Override
        protected boolean visibleTo(Player viewer) {
            return !cloaked || trusts(viewer);
        }

        @Override
        protected boolean trusts(Player viewer) {
            return ((Agent) viewer).team == team;
        }
    }

    static final class Coin extends Thing {
        @Sync @MaxSize(bytes = 50_000) String motto = "";
        @Sync Coin twin;
        @Sync Mine trap;
    }

    static final class Safe extends Thing {
        @Sync int dents;
        @Sync(to = TRUSTED) @MaxSize(bytes = 50_000) String papers = "";
        @Sync(to = TRUSTED) @Range(min = 1, max = 6) @MaxSize(items = 5) List<Integer> dice = List.of();
        @Sync(to = TRUSTED) Mine guard;

        @Override
        protected boolean trusts(Player viewer) {
            return ((Agent) viewer).team == team;
        }
    }

    static class Mine extends Thing {
        @Sync @MaxSize(bytes = 50_000) String casing = "";
        @Sync(to = TRUSTED) int fuse;

        boolean exposed;

        @Override
        protected boolean visibleTo(Player viewer) {
            return exposed || trusts(viewer);
        }

        @Override
        protected boolean trusts(Player viewer) {
            return ((Agent) viewer).team == team;
        }
    }

    /** It hides, moves by formula, and nothing can refer to it. */
    static final class Dart extends Thing {
        @Sync(as = VX) @Range(min = -100, max = 100, decimals = 1) double vx = 40;
        @Sync(as = VY) @Range(min = -100, max = 100, decimals = 1) double vy;
        @Sync(as = SINCE) long since;

        @Override
        protected boolean visibleTo(Player viewer) {
            return ((Agent) viewer).team == team;
        }
    }

    static final class Planet extends Thing {
        double radius;

        @Override
        protected double extent() {
            return radius;
        }
    }

    Agent newest;
    IntSupplier pins = () -> 1234;
    Consumer<Agent> whenJoined = agent -> {};
    private int joins;

    static Rig<Heist> rig(View view) {
        return rig(view, game -> game);
    }

    static Rig<Heist> rig(View view, UnaryOperator<Game.Builder<?>> more) {
        return new Rig<>(
                Heist.class,
                new Heist(),
                builder -> more.apply(builder)
                        .entities(Coin.class, Safe.class, Mine.class, Dart.class, Planet.class)
                        .events(Tip.class)
                        .spectators(1)
                        .grid("loot", 250, Coin.class, Safe.class)
                        .view(view));
    }

    <T extends Thing> T put(T thing, int tag, int team, double x) {
        thing.tag = tag;
        thing.team = team;
        thing.x = x;
        return spawn(thing);
    }

    @Override
    protected Agent onJoin(Arrival<Yard.Join> arrival) {
        newest = new Agent(pins.getAsInt());
        newest.tag = ++joins;
        whenJoined.accept(newest);
        return newest;
    }

    @Command
    void probe(Agent agent, Probe probe) {
        agent.found = probe.mine() == null ? -1 : probe.mine().tag;
    }

    @Command
    void sweep(Agent agent, Past seen) {
        agent.found = seen.near(Mine.class, agent.x, agent.y, 300).size();
    }
}
