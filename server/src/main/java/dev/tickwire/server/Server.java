package dev.tickwire.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Game;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import dev.tickwire.internal.admin.AdminSettings;
import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.http.StaticFiles;
import dev.tickwire.internal.server.RunningServer;
import dev.tickwire.internal.server.ServerSettings;
import dev.tickwire.internal.session.Venue;
import dev.tickwire.internal.transport.ConnectionLimits;
import dev.tickwire.internal.transport.Deadlines;
import dev.tickwire.internal.transport.Tls;
import dev.tickwire.internal.transport.TransportSettings;
import dev.tickwire.internal.transport.TrustedProxies;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs games, and serves their sockets, clients and pages on one port.
 *
 * <pre>{@code
 * Server server = Server.builder().game(arena).resources("/web").port(7777).start();
 * }</pre>
 */
public final class Server implements AutoCloseable {
    private final RunningServer running;

    private Server(RunningServer running) {
        this.running = running;
    }

    /** Begins a server's settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the port that it listens on. */
    public int port() {
        return running.port();
    }

    /**
     * Returns the port of the dashboard and the metrics.
     *
     * @throws IllegalStateException if it was {@linkplain Builder#adminPort given none}
     */
    public int adminPort() {
        return running.adminPort();
    }

    /**
     * Returns the port on which a game takes TCP clients.
     *
     * @throws IllegalArgumentException if the game was {@linkplain Builder#tcpPort given none}
     */
    public int tcpPort(Game game) {
        return running.tcpPort(requireNonNull(game, "game"));
    }

    /**
     * Creates an instance of one of the server's games. The future completes when {@code onCreate} has run. It fails with an
     * {@link IllegalStateException} if that threw, the room's name is taken, the game is at its {@code maxInstances}, the
     * server is stopping, or it can't reach its cluster's directory. The instance runs on this server.
     *
     * @throws IllegalArgumentException if the setup doesn't suit the game
     */
    public CompletableFuture<InstanceHandle> create(Game game, Setup setup) {
        return running.directory(requireNonNull(game, "game")).create(requireNonNull(setup, "setup"));
    }

    /** Finds an instance that is running on this server, whoever created it. */
    public Optional<InstanceHandle> find(Game game, long instanceId) {
        return running.directory(requireNonNull(game, "game")).find(instanceId);
    }

    /**
     * Refuses new players, runs each instance's {@code onDrain}, waits until all have ended or a deadline has passed, and then
     * does what {@link #close} does. Meanwhile clients may return to their seats, and {@code /readyz} answers 503.
     */
    public void drain(Duration deadline) {
        running.drain(Builder.checked("The deadline", deadline));
    }

    /**
     * Ends every instance, closes every client with code 1001 and frees the ports. It waits for all that, and up to 10 s for
     * {@linkplain dev.tickwire.Instance#track tracked} work, unless it is
     * called from a game's own code. A second call does nothing.
     */
    @Override
    public void close() {
        running.close();
    }

    /** A server's games and settings. */
    public static final class Builder {
        private static final Duration LONGEST_DEADLINE = Duration.ofDays(1);

        private final List<Game> games = new ArrayList<>();
        private final List<Consumer<StaticFiles>> folders = new ArrayList<>();
        private final Set<Origin> origins = new HashSet<>();
        private final Map<Game, Integer> tcpPorts = new LinkedHashMap<>();
        private String host = "127.0.0.1";
        private int port = 7777;
        private Duration helloDeadline = Venue.USUAL_HELLO_DEADLINE;
        private Duration silenceDeadline = Duration.ofSeconds(10);
        private int inboundBytesPerSecond = Venue.USUAL_INBOUND_BYTES_PER_SECOND;

        private int maxConnections = ConnectionLimits.USUAL.connections();
        private int maxUnseatedPerAddress = ConnectionLimits.USUAL.unseatedPerAddress();
        private int maxHeldSeatsPerAddress = ConnectionLimits.USUAL.heldSeatsPerAddress();
        private int maxRoomsPerAddress = ConnectionLimits.USUAL.roomsPerAddress();
        private int unknownRoomsPerMinute = ConnectionLimits.USUAL.unknownRoomsPerMinute();
        private int requestsPerSecond = ConnectionLimits.USUAL.requestsPerSecond();
        private int pingsPerSecond = ConnectionLimits.USUAL.pingsPerSecond();
        private double maxLoad = 0.8;
        private Duration hangDeadline = Duration.ofSeconds(2);
        private Duration drainDeadline = Duration.ofSeconds(10);
        private boolean hasShutdownHook = true;
        private TrustedProxies proxies = TrustedProxies.NONE;
        private Supplier<@Nullable Tls> tls = () -> null;
        private @Nullable MeterRegistry registry;
        private @Nullable Cluster cluster;
        private @Nullable Integer adminPort;
        private String adminHost = "127.0.0.1";
        private @Nullable String adminToken;

        private Builder() {}

        /** Adds a game, at the path of its name. */
        public Builder game(Game game) {
            games.add(requireNonNull(game, "game"));
            return this;
        }

        /** Sets the address to listen on. The default, 127.0.0.1, keeps other machines out; 0.0.0.0 lets them in. */
        public Builder host(String host) {
            this.host = checked("The host", host);
            return this;
        }

        /** Sets the port, or with 0 has a free one picked. The default is 7777. */
        public Builder port(int port) {
            this.port = checked("The port", port);
            return this;
        }

        /** Gives one of the games a port where it speaks the catalog wire over plain TCP. With 0, a free one is picked. */
        public Builder tcpPort(Game game, int port) {
            tcpPorts.put(requireNonNull(game, "game"), checked("The TCP port", port));
            return this;
        }

        /** Adds a folder of static files. Folders are searched in the order that they were added. */
        public Builder files(Path folder) {
            requireNonNull(folder, "folder");
            folders.add(files -> files.addFolder(folder));
            return this;
        }

        /** Adds a folder of static files on the class path, such as {@code /web}. */
        public Builder resources(String folder) {
            requireNonNull(folder, "folder");
            ClassLoader loader = Objects.requireNonNullElse(
                    Thread.currentThread().getContextClassLoader(), Server.class.getClassLoader());
            folders.add(files -> files.addResources(folder, loader));
            return this;
        }

        /**
         * Lets pages from one more origin, such as {@code https://example.com}, connect and import the client. The
         * server's own pages and those on loopback always may.
         */
        public Builder allowOrigin(String origin) {
            Origin parsed = Origin.parse(requireNonNull(origin, "origin"));
            if (parsed == null) {
                throw new IllegalArgumentException(
                        "\"%s\" is not an origin. Give a scheme, a host and any port, with no path or wildcard: https://example.com"
                                .formatted(origin));
            }
            origins.add(parsed);
            return this;
        }

        /** Sets how long a new connection has to send its hello and be admitted, or to send a whole HTTP request. The default is 5 s. */
        public Builder helloDeadline(Duration deadline) {
            helloDeadline = checked("helloDeadline", deadline);
            return this;
        }

        /** Sets how long a client may give no sign of life before it is dropped. The default is 10 s. */
        public Builder silenceDeadline(Duration deadline) {
            silenceDeadline = checked("silenceDeadline", deadline);
            return this;
        }

        /** Sets how many bytes a second a client may send, past which its commands are refused. The default is 32 KiB. */
        public Builder inboundBytesPerSecond(int bytes) {
            inboundBytesPerSecond = positive("inboundBytesPerSecond", bytes);
            return this;
        }

        /** Sets how many pings, pongs and empty fragments a client may send each second, in bursts of four times that. The default is 256. */
        public Builder pingsPerSecond(int count) {
            pingsPerSecond = positive("pingsPerSecond", count);
            return this;
        }

        /** Sets how many connections may be open, on all the ports together. The default is 50,000. */
        public Builder maxConnections(int count) {
            maxConnections = positive("maxConnections", count);
            return this;
        }

        /** Sets how many connections with no seat one address may have, HTTP's included. The default is 64. */
        public Builder maxUnseatedPerAddress(int count) {
            maxUnseatedPerAddress = positive("maxUnseatedPerAddress", count);
            return this;
        }

        /** Sets how many connections and HTTP requests one address may make each second, in bursts of ten times that. The default is 200. */
        public Builder requestsPerSecond(int count) {
            requestsPerSecond = positive("requestsPerSecond", count);
            return this;
        }

        /** Sets how many seats may be held at once for one address's dropped clients. The default is 256. */
        public Builder maxHeldSeatsPerAddress(int count) {
            maxHeldSeatsPerAddress = positive("maxHeldSeatsPerAddress", count);
            return this;
        }

        /** Sets how many of the private rooms that are open one address may have created. The default is 64. */
        public Builder maxRoomsPerAddress(int count) {
            maxRoomsPerAddress = positive("maxRoomsPerAddress", count);
            return this;
        }

        /** Sets how many names and codes that no room has one address may try in a minute. The default is 30. */
        public Builder unknownRoomsPerMinute(int count) {
            unknownRoomsPerMinute = positive("unknownRoomsPerMinute", count);
            return this;
        }

        /** Sets how busy the server's threads may be before new players are refused. The default is 0.8, and 1 never refuses. */
        public Builder maxLoad(double share) {
            if (!(share > 0 && share <= 1)) {
                throw new IllegalArgumentException("maxLoad is %s. Give more than 0, up to 1.".formatted(share));
            }
            maxLoad = share;
            return this;
        }

        /** Sets how long one tick may run before it is logged with its stack. The default is 2 s. */
        public Builder hangDeadline(Duration deadline) {
            hangDeadline = checked("hangDeadline", deadline);
            return this;
        }

        /** Sets how long games have to end when the JVM is told to, as by SIGTERM. The default is 10 s. */
        public Builder drainDeadline(Duration deadline) {
            drainDeadline = checked("drainDeadline", deadline);
            return this;
        }

        /** Says whether the server {@linkplain Server#drain drains} by itself when the JVM exits. The default is true. */
        public Builder shutdownHook(boolean isWanted) {
            hasShutdownHook = isWanted;
            return this;
        }

        /**
         * Puts TLS on every port. The files are read again whenever they change.
         *
         * @param certificates a PEM file, with the server's own first
         * @param key a PEM file with no password. It may be the same file.
         */
        public Builder tls(Path certificates, Path key) {
            requireNonNull(certificates, "certificates");
            requireNonNull(key, "key");
            tls = () -> new Tls(certificates, key);
            return this;
        }

        /** Believes the {@code X-Forwarded-For} of one more address, or of a range such as {@code 10.0.0.0/8}. */
        public Builder trustProxy(String addressOrRange) {
            proxies = proxies.and(requireNonNull(addressOrRange, "addressOrRange"));
            return this;
        }

        /** Serves the dashboard and {@code /metrics} on a port of their own. With 0, a free one is picked. */
        public Builder adminPort(int port) {
            adminPort = checked("The admin port", port);
            return this;
        }

        /** Sets the admin port's address. The default is 127.0.0.1, and any that is not on loopback needs {@link #adminToken}. */
        public Builder adminHost(String host) {
            adminHost = checked("The admin host", host);
            return this;
        }

        /** Makes the admin port ask for a token, of 16 characters or more. */
        public Builder adminToken(String token) {
            adminToken = requireNonNull(token, "token");
            return this;
        }

        /** Makes the server one node of many, which seat each other's clients. */
        public Builder cluster(Cluster cluster) {
            this.cluster = requireNonNull(cluster, "cluster");
            return this;
        }

        /** Puts the server's metrics in the application's registry. */
        public Builder metrics(MeterRegistry registry) {
            this.registry = requireNonNull(registry, "registry");
            return this;
        }

        /**
         * Starts the server and returns once it listens. Its threads keep the JVM alive until it is closed.
         *
         * @throws IllegalArgumentException if there is no game, two have one name, a folder or the host is unknown, a TCP port is for a game that was not added, the files for TLS are unfit, the admin port needs a token, or another node has its public URL
         * @throws java.io.UncheckedIOException if it can't listen, as when the port is in use, or can't reach its cluster's directory
         */
        public Server start() {
            StaticFiles files = new StaticFiles();
            try {
                folders.forEach(folder -> folder.accept(files));
                ServerSettings settings = new ServerSettings(
                        games,
                        host,
                        port,
                        tcpPorts,
                        Set.copyOf(origins),
                        transport(),
                        inboundBytesPerSecond,
                        maxLoad,
                        hangDeadline,
                        hasShutdownHook ? drainDeadline : null,
                        adminPort == null ? null : new AdminSettings(adminHost, adminPort, adminToken),
                        registry,
                        cluster == null ? null : cluster.settings);
                return new Server(new RunningServer(settings, files));
            } catch (RuntimeException e) {
                files.close();
                throw e;
            }
        }

        private TransportSettings transport() {
            ConnectionLimits limits = new ConnectionLimits(
                    maxConnections,
                    maxUnseatedPerAddress,
                    maxHeldSeatsPerAddress,
                    maxRoomsPerAddress,
                    unknownRoomsPerMinute,
                    requestsPerSecond,
                    pingsPerSecond);
            return new TransportSettings(new Deadlines(helloDeadline, silenceDeadline), limits, proxies, tls.get());
        }

        private static int positive(String setting, int count) {
            if (count < 1) throw new IllegalArgumentException("%s is %d. Give 1 or more.".formatted(setting, count));
            return count;
        }

        private static String checked(String setting, String host) {
            if (host.isBlank())
                throw new IllegalArgumentException(setting + " is empty. Give an address, such as 127.0.0.1.");
            return host;
        }

        private static int checked(String setting, int port) {
            if (port < 0 || port > 0xffff) {
                throw new IllegalArgumentException(
                        "%s is %d. Give 1 to 65535, or 0 for any free one.".formatted(setting, port));
            }
            return port;
        }

        private static Duration checked(String setting, Duration deadline) {
            if (requireNonNull(deadline, setting).compareTo(Duration.ofMillis(1)) < 0
                    || deadline.compareTo(LONGEST_DEADLINE) > 0) {
                throw new IllegalArgumentException(
                        "%s is %s. Give from a millisecond to a day.".formatted(setting, deadline));
            }
            return deadline;
        }
    }
}
