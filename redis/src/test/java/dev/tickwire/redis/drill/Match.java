package dev.tickwire.redis.drill;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Drain;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.function.Supplier;

/** The game of the drills. It tells its clients where it runs, and prints its life for the {@link Journal}. */
class Match extends Instance<Match.Join, Match.Guest> {
    static final String FINISHED = "the match is finished";

    /** The rules are the same in each. The larger two are for races. */
    enum Kind {
        TABLE("table", 6),
        BOOTH("booth", 50),
        HALL("hall", 200);

        final String path;
        final int seats;

        Kind(String path, int seats) {
            this.path = path;
            this.seats = seats;
        }
    }

    record Join(@MaxSize(bytes = 32) String pool) {}

    static final class Guest extends Player {
        @Sync(to = Sync.Audience.OWNER) int moves;
    }

    static final class Sequel extends Match {
        @Sync int weather = 7;

        Sequel(String node) {
            super(node);
        }
    }

    @Sync @MaxSize(bytes = 32) final String node;
    @Sync boolean draining;

    private long id;

    Match(String node) {
        this.node = node;
    }

    static Game game(Kind kind, Version version, String node) {
        return version == Version.OLD
                ? game(kind, Match.class, () -> new Match(node))
                : game(kind, Sequel.class, () -> new Sequel(node));
    }

    private static <M extends Match> Game game(Kind kind, Class<M> type, Supplier<M> factory) {
        return Game.builder(kind.path, type, factory)
                .tickRate(10)
                .seats(kind.seats)
                .grace(Duration.ofSeconds(10))
                .roomsOnDemand()
                .poolBy(arrival -> arrival.fields().pool())
                .build();
    }

    @Override
    protected void onCreate(Creation creation) {
        id = creation.instanceId();
        Journal.print(Journal.Event.CREATED, id, creation.room().orElse(""));
    }

    @Override
    protected Guest onJoin(Arrival<Join> arrival) {
        Journal.print(Journal.Event.JOINED, id, "");
        return new Guest();
    }

    @Command
    void move(Guest guest) {
        guest.moves++;
    }

    @Command
    void finish(Guest guest) {
        end(FINISHED);
    }

    @Override
    protected void onLeave(Guest guest, Departure departure) {
        Journal.print(Journal.Event.LEFT, id, "");
    }

    @Override
    protected void onDrain(Drain drain) {
        draining = true;
    }

    @Override
    protected void onDispose(Disposal disposal) {
        Journal.print(Journal.Event.DISPOSED, id, disposal.reason().name());
    }
}
