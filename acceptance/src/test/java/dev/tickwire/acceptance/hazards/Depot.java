package dev.tickwire.acceptance.hazards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/** A game in which all is a function of the clock, so that each update can be checked by itself. */
final class Depot extends Instance<Depot.Join, Depot.Porter> {
    /** On both sides of the size up to which the server frames a message in a buffer that its sockets share. */
    static final int MOST_CARGO_BYTES = 24_000;

    /** One place in so many gets a new crate on each tick. */
    private static final int LIFE_TICKS = 1000;

    record Join(int name, boolean laden) {}

    record Volley(int count) {}

    record Shout(@MaxSize(bytes = 200) String text) {}

    static final class Porter extends Player {
        @Sync(to = Sync.Audience.OWNER) @MaxSize(bytes = MOST_CARGO_BYTES) byte[] cargo = {};

        final Join join;

        Porter(Join join) {
            this.join = join;
        }
    }

    static final class Crate extends Entity {
        @Sync final int place;
        @Sync final int generation;
        @Sync int mark;

        Crate(int place, int generation) {
            this.place = place;
            this.generation = generation;
        }
    }

    private final Crate[] crates;

    @Sync int clock;

    private Depot(int crateCount) {
        crates = new Crate[crateCount];
    }

    static Game.Builder<Join> game(int crateCount, int tickRate) {
        return Game.builder("depot", Depot.class, () -> new Depot(crateCount))
                .entities(Crate.class)
                .events(Shout.class)
                .seats(32)
                .tickRate(tickRate)
                .sendRate(tickRate);
    }

    @Override
    protected Porter onJoin(Arrival<Join> arrival) {
        return new Porter(arrival.fields());
    }

    @Command
    void shout(Porter porter, Volley volley) {
        for (int number = 0; number < volley.count(); number++) events().toAll(new Shout(text(number)));
    }

    @Override
    protected void onTick(double dt) {
        clock++;
        for (int place = 0; place < crates.length; place++) {
            int generation = generation(place, clock);
            if (crates[place] == null || crates[place].generation != generation) {
                destroy(crates[place]);
                crates[place] = spawn(new Crate(place, generation));
            }
            crates[place].mark = mark(place, clock);
        }
        for (Porter porter : players()) porter.cargo = cargo(porter.join, clock);
    }

    static String text(int number) {
        return "%05d".formatted(number).repeat(40);
    }

    static int clockOf(GameView update) {
        return update.instance().getInt("clock");
    }

    /** Checks all that an update holds, which may be only some of the crates. */
    static void check(GameView update, Join join) {
        int clock = clockOf(update);
        assertThat(Arrays.mismatch(update.me().getBytes("cargo"), cargo(join, clock)))
                .as("the first wrong byte in the cargo of %s on tick %d", join, clock)
                .isEqualTo(-1);
        BitSet places = new BitSet();
        for (GameObject crate : update.entities("Crate")) {
            int place = crate.getInt("place");
            if (places.get(place)
                    || crate.getInt("generation") != generation(place, clock)
                    || crate.getInt("mark") != mark(place, clock))
                throw new AssertionError("%s is wrong on tick %d, or is there twice".formatted(crate, clock));
            places.set(place);
        }
    }

    private static int generation(int place, int clock) {
        return (place + clock) / LIFE_TICKS;
    }

    /** Changes in the middle of a crate's life. */
    private static int mark(int place, int clock) {
        return 31 * place + generation(place + LIFE_TICKS / 2, clock);
    }

    private static byte[] cargo(Join join, int clock) {
        SplittableRandom random = new SplittableRandom(((long) join.name() << 32) + clock);
        byte[] cargo = new byte[join.laden() ? random.nextInt(MOST_CARGO_BYTES) : 0];
        random.nextBytes(cargo);
        return cargo;
    }
}
