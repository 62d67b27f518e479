package dev.tickwire.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.client.Address;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.client.CatalogProtocol;
import dev.tickwire.internal.client.Destination;
import dev.tickwire.internal.client.GameAddress;
import dev.tickwire.internal.client.Greeting;
import dev.tickwire.internal.client.PackedProtocol;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Session;
import dev.tickwire.internal.client.Settings;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.client.TcpAddress;
import dev.tickwire.internal.client.Threads;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.catalog.Message;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One player's connection to a game. Build it, add listeners, and then connect, once. After a drop it gets back to
 * its seat by itself, and each command is still applied once.
 *
 * <pre>{@code
 * try (Client bot = Client.builder("http://127.0.0.1:7777/arena").build()) {
 *     bot.on("Hit", hit -> System.out.println(hit.getInt("damage")));
 *     bot.connect(Map.of("name", "Ada"));
 *     Outcome outcome = bot.send("fire").join();
 *     int fuel = bot.latest().me().getInt("fuel");
 * }
 * }</pre>
 *
 * <p>Any thread may call any method, and all that the client hands out is immutable. A client's listeners run one at a
 * time and in order, on the {@linkplain Builder#listenerExecutor listener executor}: for each update, those for what is
 * gone, what appeared, the events and the bytes, and then those for the update. One that throws is logged. Futures complete on the
 * library's threads, apart from the listeners, so a listener may wait for one.
 *
 * <p>Only Tickwire implements this, and a later release may add methods.
 */
public interface Client extends AutoCloseable {
    /**
     * Begins a client.
     *
     * @param url the game's URL, such as {@code http://127.0.0.1:7777/arena}; https, ws and wss work too, and so does
     *     {@code tcp://127.0.0.1:7779} for a game's TCP port
     */
    static Builder builder(String url) {
        return new Builder(Address.parse(url));
    }

    /**
     * Takes a seat, and returns once the first update has arrived.
     *
     * @param join a value for each of the game's join fields
     * @throws JoinException if the server turns the client away or can't be reached
     */
    void connect(Map<String, ?> join);

    /** Does what {@link #connect} does without waiting. The future fails with a {@link JoinException}. */
    CompletableFuture<Void> connectAsync(Map<String, ?> join);

    /** Returns how the client stands with its seat. */
    Status status();

    /** Returns the newest state that the server has sent. While there is no link, it stays as it last was. */
    GameView latest();

    /** Returns the id of the instance that this client is seated in. */
    long instanceId();

    /** Returns the game's ticks in a second. On the catalog wire, connect first. */
    int tickRate();

    /** Returns the time that a message takes to the server and back, in whole milliseconds, once it is known. */
    Optional<Duration> rtt();

    /** Returns the payload bytes received so far. */
    long bytesReceived();

    /** Sends a command that has no params. */
    default CompletableFuture<Outcome> send(String command) {
        return send(command, Map.of());
    }

    /**
     * Sends a command, after those sent before it. The future never fails, and by the time that it tells of an applied
     * command, {@link #latest} shows the effect. Numbers are clamped to their ranges, angles wrap, and text is cut to
     * its cap. On the catalog wire a param that is left out is sent as its zero, and one that the game lacks is dropped.
     * A command that the server judges by what its sender saw is given the tick of {@link #latest}.
     *
     * @throws IllegalArgumentException if the game has no such command, or the params don't fit it
     */
    CompletableFuture<Outcome> send(String command, Map<String, ?> params);

    /**
     * Asks to see a rectangle of the world, in place of what is near the player. It is a command, of which the server
     * takes five in a second.
     *
     * @throws IllegalStateException on the packed wire, or if the game lets no client choose its view
     */
    CompletableFuture<Outcome> setRegion(double minX, double minY, double maxX, double maxY);

    /** Listens for one type of event. */
    Subscription on(String type, Consumer<? super Fields> listener);

    /** Listens for objects of an entity type, or {@code "player"}, that come into view or are there already. */
    Subscription onAppear(String type, Consumer<? super GameObject> listener);

    /** Listens for objects of an entity type, or {@code "player"}, that leave the view or are destroyed. */
    Subscription onGone(String type, Consumer<? super GameObject> listener);

    /** Listens for one type of the game's own bytes, which only the catalog wire carries. Each call gets a copy. */
    Subscription onBytes(int type, Consumer<? super byte[]> listener);

    /** Listens for each update. */
    Subscription onUpdate(Consumer<? super GameView> listener);

    /** Listens for each change of {@link #status}. */
    Subscription onStatus(Consumer<? super Status> listener);

    /** Listens for the client's end, even one that is past. It follows the calls for the last update. */
    Subscription onClose(Consumer<? super Closing> listener);

    /** Returns a future that completes when the status becomes final, for any reason. It never fails. */
    CompletableFuture<Closing> closed();

    /** Gives up the seat. It waits, for a second at most, until the close has been written to the network. */
    @Override
    void close();

    /** Where and how to connect. One builder can build many clients, which then share its schema or catalog. */
    final class Builder {
        private final Address address;
        private final CatalogCache catalogs = new CatalogCache();
        private Wire wire;
        private @Nullable Schema schema;
        private Destination destination = Destination.ANYWHERE;
        private String fixedToken = "";
        private Supplier<String> token = () -> "";
        private String kind = "";
        private int capabilities;
        private boolean reconnect = true;
        private Duration timeout = Settings.DEFAULT_TIMEOUT;
        private Duration silence = Settings.DEFAULT_SILENCE;
        private Executor listenerExecutor = Threads.POOL;

        private Builder(Address address) {
            this.address = address;
            this.wire = address instanceof TcpAddress ? Wire.CATALOG : Wire.PACKED;
        }

        /** Picks the wire. The default is the packed one, but a TCP port has only the catalog wire. */
        public Builder wire(Wire wire) {
            this.wire = requireNonNull(wire, "wire");
            return this;
        }

        /** Gives a token for the game's admission: up to 4 KiB on the packed wire, and 8 KiB on the catalog wire. */
        public Builder token(String token) {
            this.fixedToken = requireNonNull(token, "token");
            this.token = () -> token;
            return this;
        }

        /**
         * Gives a source of tokens that expire. It is asked before each attempt to connect, on one of the library's
         * threads, and may block. If it throws, the attempt counts as a lost link.
         */
        public Builder token(Supplier<String> token) {
            this.token = requireNonNull(token, "token");
            this.fixedToken = "";
            return this;
        }

        /** Says whether to try again when a link fails. The default is true. */
        public Builder reconnect(boolean reconnect) {
            this.reconnect = reconnect;
            return this;
        }

        /** Says which of the game's kinds of session this is. It needs the catalog wire. */
        public Builder kind(String kind) {
            this.kind = requireNonNull(kind, "kind");
            return this;
        }

        /** Asks for {@link Extras#stats}. It needs the catalog wire. */
        public Builder stats() {
            capabilities |= Message.CAP_STATS;
            return this;
        }

        /** Asks for {@link Extras#debug}. It needs the catalog wire. */
        public Builder debug() {
            capabilities |= Message.CAP_DEBUG;
            return this;
        }

        /**
         * Gives the text of the game's {@code schema.json}, which the first {@link #build} would otherwise fetch. Only
         * the packed wire uses it.
         *
         * @throws IllegalArgumentException if it is no schema
         */
        public Builder schema(String json) {
            schema = SchemaReader.read(json.getBytes(UTF_8));
            return this;
        }

        /** Asks for a private room by its name or invite code, in place of any room or instance given before. */
        public Builder room(String name) {
            destination = destination.inRoom(name);
            return this;
        }

        /** Asks for a public instance, in place of any room or instance given before. */
        public Builder instance(long id) {
            destination = destination.inInstance(id);
            return this;
        }

        /** Asks for a new private room with an invite code, in place of any room or instance given before. */
        public Builder createRoom() {
            destination = destination.inNewRoom();
            return this;
        }

        /** Asks to watch and take no seat. {@link GameView#players} then leaves {@link GameView#me} out. */
        public Builder spectate() {
            destination = destination.asSpectator();
            return this;
        }

        /** Sets how long to wait for the schema, and for each link's first state. The default is 10 seconds. */
        public Builder timeout(Duration timeout) {
            this.timeout = requirePositive("timeout", timeout);
            return this;
        }

        /** Sets how long a link may be silent before it counts as dead. The default is 5 seconds. */
        public Builder silence(Duration silence) {
            this.silence = requirePositive("silence", silence);
            return this;
        }

        /**
         * Sets where listeners run, such as a game's render thread. By default they run on a pool of daemon threads,
         * where a slow one delays only its own client's listeners.
         */
        public Builder listenerExecutor(Executor executor) {
            listenerExecutor = requireNonNull(executor, "executor");
            return this;
        }

        /**
         * Makes a client that is not yet connected.
         *
         * @throws JoinException if the schema has to be fetched, and can't be
         * @throws IllegalStateException if a setting doesn't suit the wire or the URL
         */
        public Client build() {
            destination.check();
            Protocol protocol =
                    wire == Wire.PACKED ? packed() : new CatalogProtocol(new Greeting(kind, capabilities), catalogs);
            if (address instanceof TcpAddress && !destination.equals(Destination.ANYWHERE)) {
                throw new IllegalStateException(
                        "A TCP port can't be asked for a room or an instance, or to spectate. Give the game's http:// URL.");
            }
            Greeting.requireWithin(protocol.maxTokenBytes(), "token", fixedToken);
            Settings settings = new Settings(address, destination, token, reconnect, timeout, silence);
            return new Session(protocol, settings, Surroundings.real(timeout, listenerExecutor));
        }

        private static Duration requirePositive(String setting, Duration value) {
            if (value.toMillis() >= 1) return value;
            throw new IllegalArgumentException("The %s is %s, but must be 1 ms or more.".formatted(setting, value));
        }

        private Protocol packed() {
            if (!(address instanceof GameAddress game)) {
                throw new IllegalStateException("A TCP port has only the catalog wire. Give the game's http:// URL.");
            }
            if (!kind.isEmpty() || capabilities != 0) {
                throw new IllegalStateException(
                        "The packed wire has no kind, stats or debug. Call wire(Wire.CATALOG).");
            }
            if (schema == null) schema = game.fetchSchema(timeout);
            return new PackedProtocol(schema);
        }
    }
}
