package dev.tickwire.internal.seating;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.Occupancy;
import dev.tickwire.internal.engine.SeatBook;
import dev.tickwire.internal.guard.Quota;
import dev.tickwire.internal.model.SeatingRules;
import dev.tickwire.internal.seating.Register.Entry;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One client's search for a seat. */
final class Search implements SeatBook.Usher {
    private final Directory directory;
    private final Register register;
    private final SeatingRules rules;
    private final Destination destination;
    private final Entrant entrant;
    private final @Nullable Object roomSettings;
    private final Quota quota;

    Search(Directory directory, Destination destination, Entrant entrant, @Nullable Object roomSettings, Quota quota) {
        this.quota = quota;
        this.directory = directory;
        this.destination = destination;
        this.entrant = entrant;
        this.roomSettings = roomSettings;
        register = directory.register;
        rules = directory.settings.seating();
    }

    @Override
    public Connection seat(Function<Engine, @Nullable Connection> join) {
        synchronized (directory) {
            directory.requireOpen();
            quota.checkNewSeat();
            if (entrant.isSpectator() && rules.spectators() == 0) {
                throw new ProtocolException(
                        CloseCode.REFUSED, "this game takes no spectators: its builder doesn't call spectators()");
            }
            // An instance's own thread may lock or end it between the look and the join. Then the next look shows that.
            while (true) {
                Entry found = find();
                if (found == null) return create(join);
                Connection connection = join.apply(found.engine());
                if (connection != null) return connection;
            }
        }
    }

    @Override
    public boolean settlesFor(Engine engine) {
        synchronized (directory) {
            if (destination instanceof Destination.OneInstance wanted)
                return wanted.id() == engine.charter().id();
            if (destination instanceof Destination.Room room) {
                Entry entry = register.inRoom(room.name());
                return entry != null && entry.engine().equals(engine);
            }
            String pool = engine.charter().pool();
            return destination instanceof Destination.Pool wanted
                    && (pool == null || pool.equals(wanted.key()))
                    && register.reservedFor(entrant.seatHolderId()) == null;
        }
    }

    /** Returns an instance with room, or null if one is to be made. */
    private @Nullable Entry find() {
        if (destination instanceof Destination.Room room) return inRoom(room.name());
        if (destination instanceof Destination.OneInstance wanted) return withId(wanted);
        if (!(destination instanceof Destination.Pool pool)) return null;
        if (entrant.isSpectator()) return toWatch(pool.key());
        Entry reserved = register.reservedFor(entrant.seatHolderId());
        if (reserved != null) return reserved;
        // Or each refusal would go through every open instance, under a lock that the game threads need.
        if (!directory.warden.hasRoomForInstance()) throw Directory.overloaded();
        return register.openIn(pool.key(), engine -> !engine.isFullOfObjects() && directory.warden.hasRoomIn(engine));
    }

    private @Nullable Entry inRoom(RoomName name) {
        quota.checkRoomLookup();
        Entry entry = register.inRoom(name);
        if (entry != null) return requireRoom(entry);
        quota.noteUnknownRoom();
        if (rules.roomsOnDemand() && !entrant.isSpectator()) return null;
        throw new ProtocolException(
                CloseCode.NOT_FOUND,
                rules.roomsOnDemand() || rules.invites() != null || rules.isBackendOnly()
                        ? "there is no such room"
                        : "there is no such room; a client can create one only if the game's builder calls invites() or roomsOnDemand()");
    }

    private Entry withId(Destination.OneInstance wanted) {
        Entry entry = register.withId(wanted.id());
        if (entry != null && isExpectedIn(entry)) return entry;
        String pool = entry == null ? null : entry.engine().charter().pool();
        if (entry == null || pool == null) {
            throw new ProtocolException(
                    CloseCode.NOT_FOUND,
                    "%s has no public instance %d".formatted(directory.settings.name(), wanted.id()));
        }
        if (!entrant.isSpectator() && !pool.equals(wanted.pool())) {
            throw new ProtocolException(CloseCode.REFUSED, "that instance is in another pool than this client");
        }
        return requireRoom(entry);
    }

    private Entry toWatch(String pool) {
        return register.all().stream()
                .filter(entry -> pool.equals(entry.engine().charter().pool()))
                .filter(entry -> !count(entry).hasEnded() && count(entry).spectators() < rules.spectators())
                .findFirst()
                .map(this::requireRoom)
                .orElseThrow(() -> new ProtocolException(CloseCode.NOT_FOUND, "there is no public instance to watch"));
    }

    private Entry requireRoom(Entry entry) {
        Occupancy.Count count = count(entry);
        String lack = null;
        if (entrant.isSpectator()) {
            if (count.spectators() >= rules.spectators())
                lack = "all %d places for spectators are taken".formatted(rules.spectators());
        } else if (!isExpectedIn(entry)) {
            if (count.isLocked()) lack = "the instance is locked, and takes no new players";
            if (count.players() >= count.seats()) lack = "all %d seats are taken".formatted(count.seats());
        }
        if (lack != null) throw new ProtocolException(CloseCode.TRY_LATER, lack);
        // A match that has been made must be able to begin.
        if (!isExpectedIn(entry) && !directory.warden.hasRoomIn(entry.engine())) throw Directory.overloaded();
        return entry;
    }

    private Connection create(Function<Engine, @Nullable Connection> join) {
        if (rules.isBackendOnly())
            throw new ProtocolException(CloseCode.NOT_FOUND, "no instance has a seat for this client");
        Entry entry = destination instanceof Destination.Pool ? directory.make(destination, null, null) : makeRoom();
        Connection connection = requireNonNull(join.apply(entry.engine()));
        directory.start(entry);
        return connection;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It can't fail.
    private Entry makeRoom() {
        quota.takeRoom();
        try {
            Entry entry = directory.make(destination, roomSettings, null);
            entry.forgotten().thenRun(quota::releaseRoom);
            return entry;
        } catch (RuntimeException refusal) {
            quota.releaseRoom();
            throw refusal;
        }
    }

    private boolean isExpectedIn(Entry entry) {
        return entry.engine().occupancy().isReservedFor(entrant.seatHolderId());
    }

    private static Occupancy.Count count(Entry entry) {
        return entry.engine().occupancy().count();
    }
}
