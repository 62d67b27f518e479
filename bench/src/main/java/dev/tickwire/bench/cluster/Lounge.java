package dev.tickwire.bench.cluster;

import dev.tickwire.Arrival;
import dev.tickwire.Creation;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Setup;
import java.util.concurrent.atomic.AtomicLong;

/** A game in which nothing happens, so that a join is all that costs. The idle instances are numbered, and every other one is listed. */
final class Lounge extends Instance<Lounge.Join, Lounge.Guest> {
    static final String NAME = "lounge";

    record Join() {}

    static final class Guest extends Player {}

    private final AtomicLong made;

    private Lounge(AtomicLong made) {
        this.made = made;
    }

    /** @param made counts its instances */
    static Game game(AtomicLong made) {
        return Game.builder(NAME, Lounge.class, () -> new Lounge(made))
                .roomsOnDemand()
                .maxInstances(Plan.MAX_INSTANCES + 2 * Plan.MAX_AT_ONCE)
                .build();
    }

    static Setup idle(int number) {
        return (number % 2 == 0 ? Setup.listed() : Setup.room(roomName(number / 2))).keepWhenEmpty();
    }

    static int roomsAmong(int instances) {
        return instances / 2;
    }

    static String roomName(int room) {
        return "room-" + room;
    }

    /** Among few rooms, all the bots may pick the same. */
    @Override
    protected void onCreate(Creation creation) {
        made.incrementAndGet();
        if (creation.room().isPresent()) seats().resize(2 * Plan.MAX_AT_ONCE);
    }

    @Override
    protected Guest onJoin(Arrival<Join> arrival) {
        return new Guest();
    }
}
