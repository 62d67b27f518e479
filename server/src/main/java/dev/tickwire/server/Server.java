package dev.tickwire.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Game;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.http.StaticFiles;
import dev.tickwire.internal.server.RunningServer;
import dev.tickwire.internal.server.ServerSettings;
import dev.tickwire.internal.session.Venue;
import dev.tickwire.internal.transport.Deadlines;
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
     * Returns the port on which a game takes TCP clients.
     *
     * @throws IllegalArgumentException if the game was {@linkplain Builder#tcpPort given none}
     */
    public int tcpPort(Game game) {
        return running.tcpPort(requireNonNull(game, "game"));
    }

    /**
     * Creates an instance of one of the server's games. The future completes when {@code onCreate} has run. It fails with an
     * {@link IllegalStateException} if that threw, the room's name is taken, the game is at its {@code maxInstances} or the
     * server is stopping.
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

        private Builder() {}

        /** Adds a game, at the path of its name. */
        public Builder game(Game game) {
            games.add(requireNonNull(game, "game"));
            return this;
        }

        /** Sets the address to listen on. The default, 127.0.0.1, keeps other machines out; 0.0.0.0 lets them in. */
        public Builder host(String host) {
            if (host.isBlank()) {
                throw new IllegalArgumentException("The host is empty. Give an address, such as 127.0.0.1.");
            }
            this.host = host;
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
            if (bytes < 1) {
                throw new IllegalArgumentException("inboundBytesPerSecond is %d. Give 1 or more.".formatted(bytes));
            }
            inboundBytesPerSecond = bytes;
            return this;
        }

        /**
         * Starts the server and returns once it listens. Its threads keep the JVM alive until it is closed.
         *
         * @throws IllegalArgumentException if there is no game, two have one name, a folder or the host is unknown, or a TCP port is for a game that was not added
         * @throws java.io.UncheckedIOException if it can't listen, as when the port is in use
         */
        public Server start() {
            StaticFiles files = new StaticFiles();
            try {
                folders.forEach(folder -> folder.accept(files));
                Deadlines deadlines = new Deadlines(helloDeadline, silenceDeadline);
                ServerSettings settings = new ServerSettings(
                        games, host, port, tcpPorts, Set.copyOf(origins), deadlines, inboundBytesPerSecond);
                return new Server(new RunningServer(settings, files));
            } catch (RuntimeException e) {
                files.close();
                throw e;
            }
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
