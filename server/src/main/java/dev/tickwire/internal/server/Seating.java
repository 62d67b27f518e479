package dev.tickwire.internal.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Settings;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One game's instances, and the choice among them. Seats are taken only under its lock; they are freed at any time. */
final class Seating {
    private static final Logger LOG = LoggerFactory.getLogger(Seating.class);

    /** Starts ticking an instance. */
    interface Runner {
        void run(Engine engine, int tickRate, Runnable onDisposed);
    }

    /** A public instance with a free seat. */
    record Opening(long id, int players, int seats) {}

    private final GameModel model;
    private final Settings settings;
    private final Runner runner;
    private final SecureRandom ids = new SecureRandom();

    /** Rooms included, oldest first. */
    private final Map<Long, Engine> instances = new LinkedHashMap<>();

    private final Map<String, Engine> rooms = new HashMap<>();
    private boolean closed;

    Seating(GameModel model, Runner runner) {
        this.model = model;
        this.settings = model.settings();
        this.runner = runner;
    }

    /**
     * Takes a seat.
     *
     * @param join asks one instance for a seat, and gives null if that is full or has ended
     * @throws ProtocolException if there is none to be had
     */
    synchronized Connection seat(Destination destination, Function<Engine, @Nullable Connection> join) {
        if (closed) throw new ProtocolException(CloseCode.SERVER_STOPPING, "the server is stopping");
        if (destination instanceof Destination.Room room) return seatInRoom(room.name(), join);
        if (destination instanceof Destination.PublicInstance wanted) return seatInInstance(wanted.id(), join);
        for (Engine engine : instances.values().stream().filter(this::isOpen).toList()) {
            Connection connection = joinUnlessEnded(engine, join);
            if (connection != null) return connection;
        }
        return create(null, join);
    }

    private Connection seatInRoom(String name, Function<Engine, @Nullable Connection> join) {
        Engine engine = rooms.get(name);
        Connection connection = engine == null ? null : joinUnlessEnded(engine, join);
        if (connection != null) return connection;
        if (settings.roomsOnDemand()) return create(name, join);
        throw new ProtocolException(
                CloseCode.NOT_FOUND,
                "there is no such room; a client can create one only if the game's builder calls roomsOnDemand()");
    }

    private Connection seatInInstance(long id, Function<Engine, @Nullable Connection> join) {
        Engine engine = instances.get(id);
        Connection connection = engine == null || engine.room() != null ? null : joinUnlessEnded(engine, join);
        if (connection != null) return connection;
        throw new ProtocolException(CloseCode.NOT_FOUND, "%s has no public instance %d".formatted(settings.name(), id));
    }

    private @Nullable Connection joinUnlessEnded(Engine engine, Function<Engine, @Nullable Connection> join) {
        if (isFull(engine)) {
            throw new ProtocolException(CloseCode.TRY_LATER, "all %d seats are taken".formatted(settings.seats()));
        }
        // Nobody else can have taken the free seat since, so a refusal means that the instance has ended.
        Connection connection = join.apply(engine);
        if (connection == null) forget(engine);
        return connection;
    }

    private Connection create(@Nullable String room, Function<Engine, @Nullable Connection> join) {
        if (instances.size() >= settings.maxInstances()) {
            throw new ProtocolException(
                    CloseCode.TRY_LATER, "the game is full: it is at its maxInstances of " + settings.maxInstances());
        }
        Engine engine = new Engine(model, unusedId(), room, Engine.unguessableRandom(), System::nanoTime);
        Connection connection = requireNonNull(join.apply(engine));
        instances.put(engine.id(), engine);
        if (room != null) rooms.put(room, engine);
        runner.run(engine, settings.tickRate(), () -> forget(engine));
        LOG.debug("Created instance {} of {}", engine.id(), settings.name());
        return connection;
    }

    private long unusedId() {
        while (true) {
            long id = Integer.toUnsignedLong(ids.nextInt());
            if (id != 0 && !instances.containsKey(id)) return id;
        }
    }

    private synchronized void forget(Engine engine) {
        instances.remove(engine.id(), engine);
        rooms.remove(engine.room(), engine);
    }

    synchronized List<Opening> openings() {
        return instances.values().stream()
                .filter(this::isOpen)
                .map(engine -> new Opening(engine.id(), engine.seatsTaken(), settings.seats()))
                .toList();
    }

    /** Seats nobody from now on. */
    synchronized void close() {
        closed = true;
    }

    private boolean isOpen(Engine engine) {
        return engine.room() == null && !isFull(engine);
    }

    private boolean isFull(Engine engine) {
        return engine.seatsTaken() >= settings.seats();
    }
}
