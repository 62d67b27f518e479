package dev.tickwire.testkit;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Player;
import dev.tickwire.Setup;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.session.Venue;
import dev.tickwire.internal.testkit.VirtualServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;

/**
 * A game under test: the real admission, seating and ticks, with no socket or thread. Time passes only within calls to this
 * and to its {@link TestClient}s, and such a call throws whatever the game's code has thrown. Use it from one thread.
 *
 * <pre>{@code
 * TestServer server = TestServer.of(game);
 * TestClient ada = server.join(new Join("Ada"));
 * assertTrue(ada.send("roll").ok());
 * server.advance(Duration.ofSeconds(30));
 * assertEquals("OVER", ada.latest().instance().getString("phase"));
 * }</pre>
 */
public final class TestServer implements AutoCloseable {
    private final VirtualServer server;
    private final SplittableRandom clientsRandom;
    private final Wire wire;

    private TestServer(Builder builder) {
        SplittableRandom random = new SplittableRandom(builder.seed);
        server = new VirtualServer(builder.game, random, Venue.USUAL_INBOUND_BYTES_PER_SECOND);
        clientsRandom = random.split();
        wire = builder.wire;
    }

    /** Starts one with the seed 0, whose clients speak the packed wire. */
    public static TestServer of(Game game) {
        return builder(game).start();
    }

    /** Begins one with another seed or wire. */
    public static Builder builder(Game game) {
        return new Builder(requireNonNull(game, "game"));
    }

    /** Does what {@link NewClient#join(Record)} does, for a client with no options. */
    public TestClient join(Record fields) {
        return client().join(fields);
    }

    /** Does what {@link NewClient#join(Map)} does, for a client with no options. */
    public TestClient join(Map<String, ?> fields) {
        return client().join(fields);
    }

    /** Begins a client that has a token, a room or some other option. */
    public NewClient client() {
        return new NewClient(server, clientsRandom, wire);
    }

    /** Runs one tick of every instance. */
    public void tick() {
        server.tick(1);
    }

    /** Runs until every client has been sent what the game is now. That is one tick, unless the game sends less often. */
    public void sync() {
        server.sync();
    }

    /** Lets time pass, and runs every tick that falls within it or at its end. */
    public void advance(Duration duration) {
        server.runUntilNanos(
                Math.addExact(server.time.nanos(), checked("duration", duration).toNanos()));
    }

    /**
     * Runs ticks until a condition holds, which may be at once.
     *
     * @throws AssertionError if it doesn't hold within the limit
     */
    public void advanceUntil(BooleanSupplier condition, Duration limit) {
        if (!server.runUntil(condition, checked("limit", limit))) {
            throw new AssertionError("The condition was still false after %s of the game's time.".formatted(limit));
        }
    }

    /** Returns how much time has passed. */
    public Duration elapsed() {
        return Duration.ofNanos(server.time.nanos());
    }

    /**
     * Returns the game's own object for the one instance that is running. The test may change it and call its verbs.
     *
     * @throws IllegalStateException if there is none, or more than one
     */
    public <I extends Instance<?, ?>> I instance(Class<I> type) {
        List<Long> ids = instanceIds();
        if (ids.size() == 1) return instance(ids.get(0), type);
        throw new IllegalStateException(
                "%d instances are running. Join a client first, and ask for instanceOf(client, type)."
                        .formatted(ids.size()));
    }

    /** Returns the game's own object for an instance, even one that has ended. */
    public <I extends Instance<?, ?>> I instance(long id, Class<I> type) {
        Instance<?, ?> instance = server.instance(id);
        if (instance != null) return type.cast(instance);
        throw new IllegalArgumentException("No instance with the id %d has had a tick.".formatted(id));
    }

    /** Returns the game's own object for the instance that a client is in, or was in. */
    public <I extends Instance<?, ?>> I instanceOf(TestClient client, Class<I> type) {
        return instance(client.instanceId(), type);
    }

    /** Returns the game's own object for a client's player, even if that has left. */
    public <P extends Player> P playerOf(TestClient client, Class<P> type) {
        return type.cast(client.player());
    }

    /** Returns the ids of the instances that are running, private ones too, oldest first. */
    public List<Long> instanceIds() {
        return server.runningIds();
    }

    /** Returns the public instances that a new player could join. */
    public List<Listing> listing() {
        return Listing.parse(server.venue.directory().listing(false));
    }

    /** Returns the public instances that a new spectator could watch. */
    public List<Listing> listingToSpectate() {
        return Listing.parse(server.venue.directory().listing(true));
    }

    /**
     * Creates an instance as a backend does, and runs its first tick. The handle's futures complete as time passes, so don't
     * wait for one.
     *
     * @throws IllegalArgumentException if the setup doesn't suit the game
     * @throws IllegalStateException if the instance can't be made now
     */
    public InstanceHandle create(Setup setup) {
        server.requireIdle();
        CompletableFuture<InstanceHandle> created = server.venue.directory().create(setup);
        if (!created.isDone()) tick();
        try {
            return created.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Refuses new players, runs each {@code onDrain}, and returns. Whatever still runs at the deadline is shut down. */
    @SuppressWarnings("FutureReturnValueIgnored") // The test sees the instances end.
    public void drain(Duration deadline) {
        server.time.atNanos(server.time.nanos() + checked("deadline", deadline).toNanos(), server::stop);
        server.venue.directory().drain(deadline);
        sync();
    }

    /** Shuts every instance down, as a server that stops does. Nothing leaks if a test leaves this out. */
    @Override
    public void close() {
        server.time.soon(server::stop);
        server.flush();
    }

    static Duration checked(String name, Duration duration) {
        if (!duration.isNegative()) return duration;
        throw new IllegalArgumentException("The %s is %s, but time only goes forward.".formatted(name, duration));
    }

    /** A test server's settings. */
    public static final class Builder {
        private final Game game;
        private long seed;
        private Wire wire = Wire.PACKED;

        private Builder(Game game) {
            this.game = game;
        }

        /** Sets what all randomness follows from: the game's, and that of ids, codes and tokens. The default is 0. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /** Sets the wire of the clients that pick none. The default is the packed one. */
        public Builder wire(Wire wire) {
            this.wire = requireNonNull(wire, "wire");
            return this;
        }

        /** Makes a server with no instance, at the time zero. */
        public TestServer start() {
            return new TestServer(this);
        }
    }
}
