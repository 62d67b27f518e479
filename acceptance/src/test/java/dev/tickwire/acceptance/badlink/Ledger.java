package dev.tickwire.acceptance.badlink;

import static dev.tickwire.Sync.Role.TICK;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A game that writes down each command that reaches it, in a world that keeps changing until it is told to rest. */
final class Ledger extends Instance<Ledger.Join, Ledger.Clerk> {
    private static final int TICK_MS = 10;

    record Join(int number) {}

    /** A tick and a reference mean something only on one clock and with one set of ids, which a resume must keep. */
    record Entry(int serial, @Sync(as = TICK) long openedAt, Desk desk) {}

    static final class Clerk extends Player {
        @Sync final int number;
        @Sync int total;

        final List<Integer> serials = new ArrayList<>();
        final List<String> hooks = new ArrayList<>();

        Clerk(int number) {
            this.number = number;
        }
    }

    static final class Desk extends Entity {}

    static final class Slip extends Entity {
        @Sync int value;
    }

    @Sync(as = TICK) long openedAt;
    @Sync Desk desk;

    final List<Clerk> joined = new ArrayList<>();
    final List<String> faults = new ArrayList<>();
    boolean isResting;
    private final Random dice = new Random(1);

    static boolean refuses(int serial) {
        return serial % 7 == 3;
    }

    Game game(int seats) {
        return Game.builder("ledger", Ledger.class, () -> this)
                .entities(Desk.class, Slip.class)
                .tickRate(1000 / TICK_MS)
                .sendRate(20)
                .seats(seats)
                .grace(Duration.ofMinutes(1))
                .build();
    }

    @Override
    protected void onCreate(Creation creation) {
        openedAt = -5;
        desk = spawn(new Desk());
    }

    @Override
    protected Clerk onJoin(Arrival<Join> arrival) {
        joined.add(new Clerk(arrival.fields().number()));
        return joined.get(joined.size() - 1);
    }

    @Override
    protected void onDrop(Clerk clerk) {
        clerk.hooks.add("drop");
    }

    @Override
    protected void onResume(Clerk clerk) {
        clerk.hooks.add("resume");
    }

    @Override
    protected void onLeave(Clerk clerk, Departure departure) {
        clerk.hooks.add(departure.reason().name());
    }

    @Command
    void enter(Clerk clerk, Entry entry) {
        clerk.serials.add(entry.serial());
        if (entry.openedAt() != openedAt || entry.desk() != desk) faults.add(clerk.number + " sent " + entry);
        if (refuses(entry.serial())) throw new Refusal("not " + entry.serial());
        clerk.total++;
    }

    @Command(perTick = 1)
    void enterSlowly(Clerk clerk, Entry entry) {
        enter(clerk, entry);
    }

    @Override
    protected void onTick(double dt) {
        if (isResting) return;
        if (dice.nextInt(10) == 0) spawn(new Slip());
        for (Slip slip : world().all(Slip.class)) {
            if (dice.nextInt(10) == 0) slip.value = dice.nextInt();
            if (dice.nextInt(50) == 0) destroy(slip);
        }
    }
}
