package dev.tickwire.internal.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.http.StaticFiles;
import dev.tickwire.internal.transport.Peer;
import dev.tickwire.internal.transport.Session;
import dev.tickwire.internal.transport.Transport;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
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
    private final Map<Game, Integer> tcpPorts = new HashMap<>();
    private final StaticFiles files;
    private final Transport transport;
    private final int port;
    private boolean stopped;

    /** Returns once it listens. A failure leaves no thread running and no port taken. */
    public RunningServer(ServerSettings settings, StaticFiles files) {
        this.files = files;
        for (Game game : settings.games()) {
            games.put(
                    game.name(),
                    new HostedGame(Bridge.get().model(game), gameThreads::run, settings.inboundBytesPerSecond()));
        }
        String host = settings.host();
        transport = new Transport(settings.deadlines());
        try {
            Routes routes = new Routes(games, settings.origins(), files, filePool);
            port = listen(host, settings.port(), address -> transport.listenForHttp(address, routes, filePool));
            settings.tcpPorts().forEach((game, wanted) -> listenForTcp(game, host, wanted));
        } catch (RuntimeException e) {
            stopParts();
            throw e;
        }
        LOG.info(
                "Serving {} at http://{} ({})",
                String.join(", ", games.keySet()),
                NetUtil.toSocketAddressString(host, port),
                transport.ioName());
        tcpPorts.forEach((game, bound) ->
                LOG.info("Serving {} at tcp://{}", game.name(), NetUtil.toSocketAddressString(host, bound)));
    }

    private void listenForTcp(Game game, String host, int wanted) {
        HostedGame hosted = requireNonNull(games.get(game.name()));
        Function<Peer, Session> opener = peer -> new CatalogSession(hosted, new Destination.Anywhere(), peer);
        tcpPorts.put(game, listen(host, wanted, address -> transport.listenForTcp(address, opener)));
    }

    private interface Listener {
        int listen(InetSocketAddress address) throws IOException;
    }

    private static int listen(String host, int port, Listener listener) {
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IllegalArgumentException(
                    "The host \"%s\" is unknown. Give an address of this machine, or 0.0.0.0 for all.".formatted(host));
        }
        try {
            return listener.listen(address);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Could not listen on %s (%s). Stop whatever has that port, or choose another port or host."
                            .formatted(NetUtil.toSocketAddressString(host, port), e.getMessage()),
                    e);
        }
    }

    public int port() {
        return port;
    }

    public int tcpPort(Game game) {
        Integer bound = tcpPorts.get(game);
        if (bound == null) {
            throw new IllegalArgumentException(
                    "%s has no TCP port on this server. Give it one with the builder's tcpPort()."
                            .formatted(game.name()));
        }
        return bound;
    }

    public void close() {
        // A game's thread can't wait for itself to end.
        if (gameThreads.includeCurrentThread()) new Thread(this::stop, "tickwire-stop").start();
        else stop();
    }

    private synchronized void stop() {
        if (stopped) return;
        stopped = true;
        stopParts();
        LOG.info("Stopped serving on port {}", port);
    }

    private void stopParts() {
        transport.stopListening();
        for (HostedGame game : games.values()) game.seating.close();
        gameThreads.stop();
        transport.close();
        filePool.shutdown();
        files.close();
    }
}
