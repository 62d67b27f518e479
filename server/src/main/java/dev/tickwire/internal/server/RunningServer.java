package dev.tickwire.internal.server;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.http.StaticFiles;
import dev.tickwire.internal.transport.Deadlines;
import dev.tickwire.internal.transport.Transport;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a server's parts together, and stops them in the right order. */
public final class RunningServer {
    private static final Logger LOG = LoggerFactory.getLogger(RunningServer.class);
    private static final int FILE_THREADS = 4;

    private final GameThreads gameThreads = new GameThreads();
    private final ExecutorService filePool =
            Executors.newFixedThreadPool(FILE_THREADS, new DefaultThreadFactory("tickwire-files"));
    private final Map<String, HostedGame> games = new LinkedHashMap<>();
    private final StaticFiles files;
    private final Transport transport;
    private final int port;
    private boolean stopped;

    /** Returns once it listens. Until then no thread but the transport's has started, so a failure leaves none. */
    public RunningServer(
            List<Game> offered, String host, int port, Set<Origin> origins, Deadlines deadlines, StaticFiles files) {
        this.files = files;
        if (offered.isEmpty())
            throw new IllegalArgumentException("The server has no game. Call game() before start().");
        for (Game game : offered) {
            if (games.put(game.name(), new HostedGame(Bridge.get().model(game), gameThreads::run)) != null) {
                throw new IllegalArgumentException(
                        "Two games are named %s. A name is a path on the server, so give each its own."
                                .formatted(game.name()));
            }
        }
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IllegalArgumentException(
                    "The host \"%s\" is unknown. Give an address of this machine, or 0.0.0.0 for all.".formatted(host));
        }
        try {
            transport = new Transport(address, deadlines, new Routes(games, origins, files, filePool), filePool);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Could not listen on %s (%s). Stop whatever has that port, or choose another port or host."
                            .formatted(NetUtil.toSocketAddressString(host, port), e.getMessage()),
                    e);
        }
        this.port = transport.port();
        LOG.info(
                "Serving {} at http://{} ({})",
                String.join(", ", games.keySet()),
                NetUtil.toSocketAddressString(host, this.port),
                transport.ioName());
    }

    public int port() {
        return port;
    }

    public void close() {
        // A game's thread can't wait for itself to end.
        if (gameThreads.includeCurrentThread()) new Thread(this::stop, "tickwire-stop").start();
        else stop();
    }

    private synchronized void stop() {
        if (stopped) return;
        stopped = true;
        transport.stopListening();
        for (HostedGame game : games.values()) game.seating.close();
        gameThreads.stop();
        transport.close();
        filePool.shutdown();
        files.close();
        LOG.info("Stopped serving on port {}", port);
    }
}
