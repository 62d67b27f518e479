package dev.tickwire.bench.soak;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Audience.TRUSTED;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import dev.tickwire.View;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The soak's game, which follows the {@link Laws}. An instance soon locks, and then empties or runs out of time. */
final class Orbit extends Instance<Orbit.Join, Orbit.Pilot> {
    static final String NAME = "orbit";
    static final int TICK_RATE = 6;
    static final int BEAT_TICKS = 7;

    private static final int SEATS = 12;

    record Join(int name, boolean laden) {}

    record Step(int number) {}

    /** For everyone. */
    record Beat(int clock) {}

    /** For one player. */
    record Whisper(int clock, int purse) {}

    static final class Pilot extends Player {
        @Sync final int number;
        @Sync(as = X) @Range(min = 0, max = Laws.SIDE) int x;
        @Sync(as = Y) @Range(min = 0, max = Laws.SIDE) int y;
        @Sync @Nullable
        Mote quarry;

        @Sync(to = TRUSTED) int secret;
        @Sync(to = OWNER) final int name;
        @Sync(to = OWNER) int purse;
        @Sync(to = OWNER) int lastStep;
        @Sync(to = OWNER) int chain;
        @Sync(to = OWNER) @MaxSize(bytes = Laws.MOST_CARGO_BYTES) byte[] cargo = {};

        final boolean isLaden;
        int team;

        Pilot(int number, Join join) {
            this.number = number;
            name = join.name();
            isLaden = join.laden();
        }

        @Override
        protected boolean trusts(Player viewer) {
            return ((Pilot) viewer).team == team;
        }
    }

    abstract static class Body extends Entity {
        @Sync final int serial;
        @Sync(as = X) @Range(min = 0, max = Laws.SIDE) int x;
        @Sync(as = Y) @Range(min = 0, max = Laws.SIDE) int y;
        @Sync int mark;

        Body(int serial) {
            this.serial = serial;
        }

        void obey(Laws laws) {
            x = laws.x(serial);
            y = laws.y(serial);
            mark = laws.mark(serial);
        }
    }

    static final class Mote extends Body {
        @Sync @MaxSize(bytes = 8) final String label;
        @Sync @MaxSize(items = Laws.TRAIL_ITEMS) @Range(min = 0, max = 255) List<Integer> trail = List.of();

        Mote(int serial, Laws laws) {
            super(serial);
            label = laws.label(serial);
        }

        @Override
        void obey(Laws laws) {
            super.obey(laws);
            trail = laws.trail(serial);
        }
    }

    static final class Ghost extends Body {
        @Sync(to = TRUSTED) int secret;

        int team;
        boolean isCloaked;

        Ghost(int serial) {
            super(serial);
        }

        @Override
        void obey(Laws laws) {
            super.obey(laws);
            secret = laws.teamSecret(serial);
            team = laws.team(serial);
            isCloaked = laws.isCloaked(serial);
        }

        @Override
        protected boolean trusts(Player viewer) {
            return ((Pilot) viewer).team == team;
        }

        @Override
        protected boolean visibleTo(Player viewer) {
            return !isCloaked || trusts(viewer);
        }
    }

    private final Body[] slots = new Body[Laws.MOTES + Laws.GHOSTS];
    private final Books books;
    private int joins;

    @Sync int salt;
    @Sync int clock;
    @Sync int lastClock;
    @Sync @MaxSize(items = SEATS) final List<Integer> roster = new ArrayList<>();

    /** What the hooks of all instances have begun and not yet ended. */
    record Books(AtomicInteger instances, AtomicInteger seats, AtomicInteger saves) {
        Books() {
            this(new AtomicInteger(), new AtomicInteger(), new AtomicInteger());
        }
    }

    private Orbit(Books books) {
        this.books = books;
    }

    /** Admission is decided on another thread, so that a client may be gone before it is. */
    static Game game(Duration grace, Books books) {
        Executor soon = CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS, Runnable::run);
        // The JDK starts the thread for this at its first use, which must come before the threads are counted.
        soon.execute(() -> {});
        return Game.builder(NAME, Orbit.class, () -> new Orbit(books))
                .entities(Mote.class, Ghost.class)
                .events(Beat.class, Whisper.class)
                .tickRate(TICK_RATE)
                .sendRate(TICK_RATE / 2)
                .seats(SEATS)
                .view(View.radius(Laws.VIEW_RADIUS))
                .grace(grace)
                .roomsOnDemand()
                .admission(applicant -> CompletableFuture.supplyAsync(Identity::anonymous, soon))
                .build();
    }

    @Override
    protected void onCreate(Creation creation) {
        books.instances.incrementAndGet();
        salt = random().nextInt();
        lastClock = random().nextInt(20, 60) * TICK_RATE;
        timers().after(Duration.ofSeconds(10), seats()::lock);
    }

    @Override
    protected Pilot onJoin(Arrival<Join> arrival) {
        books.seats.incrementAndGet();
        roster.add(joins);
        return new Pilot(joins++, arrival.fields());
    }

    @Command
    void step(Pilot pilot, Step step) {
        pilot.lastStep = step.number();
        pilot.chain = Laws.chain(pilot.chain, step.number());
        if (Laws.isRefused(step.number())) throw new Refusal("not " + step.number());
    }

    @Override
    protected void onTick(double dt) {
        Laws laws = new Laws(salt, ++clock);
        for (int slot = 0; slot < slots.length; slot++) fill(slot, laws).obey(laws);
        boolean isBeat = clock % BEAT_TICKS == 0;
        if (isBeat) events().toAll(new Beat(clock));
        for (Pilot pilot : players()) {
            int key = Laws.keyOfPlayer(pilot.number);
            pilot.x = laws.x(key);
            pilot.y = laws.y(key);
            pilot.quarry = (Mote) slots[pilot.number % Laws.MOTES];
            pilot.team = laws.team(key);
            pilot.secret = laws.teamSecret(key);
            pilot.purse = laws.purse(key);
            pilot.cargo = laws.cargo(key, pilot.isLaden);
            if (isBeat) events().to(pilot, new Whisper(clock, pilot.purse));
        }
        if (clock == lastClock) end("time is up");
    }

    private Body fill(int slot, Laws laws) {
        int serial = laws.serialIn(slot);
        Body old = slots[slot];
        if (old != null && old.serial == serial) return old;
        if (old != null) destroy(old);
        slots[slot] = slot < Laws.MOTES ? new Mote(serial, laws) : new Ghost(serial);
        spawn(slots[slot]);
        return slots[slot];
    }

    @Override
    protected void onLeave(Pilot pilot, Departure departure) {
        books.seats.decrementAndGet();
        roster.remove(Integer.valueOf(pilot.number));
    }

    @Override
    protected void onDispose(Disposal disposal) {
        books.instances.decrementAndGet();
        books.saves.incrementAndGet();
        track(CompletableFuture.runAsync(
                books.saves::decrementAndGet,
                CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, Runnable::run)));
    }
}
