package dev.tickwire.server;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Drain;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;

/** A small game that tells its test what happens to it. */
final class Lobby extends Instance<Lobby.Join, Lobby.Guest> {
    record Join(@MaxSize(bytes = 16) String name) {}

    record Amount(int value) {}

    record Words(@MaxSize(bytes = 400) String text) {}

    static final class Guest extends Player {
        @Sync @MaxSize(bytes = 16) final String name;
        @Sync int total;
        @Sync int rttMicros;
        @Sync(to = Sync.Audience.OWNER) @MaxSize(bytes = 500_000) byte[] noise = {};

        Guest(String name) {
            this.name = name;
        }
    }

    private final BlockingQueue<String> log;
    private int lockAt;

    @Sync int ticks;
    @Sync @MaxSize(bytes = 128) String room = "";

    Lobby(BlockingQueue<String> log) {
        this.log = log;
    }

    Lobby lockingAt(int players) {
        lockAt = players;
        return this;
    }

    @Override
    protected void onCreate(Creation creation) {
        room = creation.room().orElse("");
    }

    @Override
    protected Guest onJoin(Arrival<Join> arrival) {
        if (players().size() + 1 == lockAt) seats().lock();
        return new Guest(arrival.fields().name());
    }

    @Command
    void add(Guest guest, Amount amount) {
        guest.total += amount.value();
    }

    /** From now on, each of the sender's updates carries this many new bytes. */
    @Command
    void flood(Guest guest, Amount bytes) {
        guest.noise = new byte[bytes.value()];
    }

    @Command
    void kickMe(Guest guest, Words words) {
        seats().kick(guest, 4100, words.text());
    }

    @Command
    void finish(Guest guest) {
        end("finished by " + guest.name);
    }

    @Command
    void crash(Guest guest) {
        timers().after(Duration.ZERO, () -> {
            throw new IllegalStateException("crashed by " + guest.name);
        });
    }

    @Override
    protected void onTick(double dt) {
        ticks++;
        for (Guest guest : players()) {
            guest.rttMicros = (int) (seats().rtt(guest).toNanos() / 1000);
            Arrays.fill(guest.noise, (byte) ticks);
        }
    }

    @Override
    protected void onResume(Guest guest) {
        log.add(guest.name + " is back with " + guest.total);
    }

    @Override
    protected void onLeave(Guest guest, Departure departure) {
        log.add(guest.name + " " + departure.reason() + " with " + guest.total);
    }

    @Override
    protected void onDrain(Drain drain) {
        log.add("draining");
    }

    @Override
    protected void onDispose(Disposal disposal) {
        log.add("disposed " + disposal.reason());
    }
}
