package dev.tickwire.internal.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.admin.AdminRoutes;
import dev.tickwire.internal.admin.AdminSettings;
import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.http.StaticFiles;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.seating.Directory;
import dev.tickwire.internal.seating.Facilities;
import dev.tickwire.internal.session.Caller;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.transport.Tls;
import dev.tickwire.internal.transport.Transport;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a server's parts together, and stops them in the right order. */
public final class RunningServer {
    private static final Logger LOG = LoggerFactory.getLogger(RunningServer.class);
    private static final int BLOCKING_THREADS = 4;
    private static final Duration TRACKED_WORK_DEADLINE = Duration.ofSeconds(10);

    private final Meters meters;
    private final Membership membership;
    private final GameThreads gameThreads;
    private final ScheduledExecutorService watch =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("tickwire-watch"));
    private final ExecutorService blockingPool =
            Executors.newFixedThreadPool(BLOCKING_THREADS, new DefaultThreadFactory("tickwire-blocking"));
    private final ExecutorService adminPool =
            Executors.newFixedThreadPool(2, new DefaultThreadFactory("tickwire-admin"));
    /** An application's callbacks may block, and may come after the stop. Its threads end by themselves. */
    private final Executor callbackPool = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            1,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            new DefaultThreadFactory("tickwire-callback"));

    private final List<Game> definitions;
    private final Map<String, HostedGame> games = new LinkedHashMap<>();
    private final Map<Game, Integer> tcpPorts = new HashMap<>();
    private final StaticFiles files;
    private final Transport transport;
    private final int port;
    private final @Nullable Integer adminPort;
    private final StaticFiles dashboard = new StaticFiles();
    private final @Nullable Thread shutdownHook;
    private boolean stopped;

    /** Returns once it listens. A failure leaves no thread running and no port taken. */
    public RunningServer(ServerSettings settings, StaticFiles files) {
        this.files = files;
        definitions = List.copyOf(settings.games());
        // With no registry in it, this one records nothing.
        CompositeMeterRegistry registries = new CompositeMeterRegistry();
        if (settings.registry() != null) registries.add(settings.registry());
        PrometheusMeterRegistry scraped =
                settings.admin() == null ? null : new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        if (scraped != null) registries.add(scraped);
        meters = new Meters(registries);
        gameThreads = new GameThreads(settings.maxLoad(), settings.hangDeadline(), meters);
        membership = settings.cluster() == null
                ? Membership.NONE
                : settings.cluster().open();
        for (Game game : settings.games()) games.put(game.name(), host(game, settings));
        String host = settings.host();
        transport = new Transport(settings.transport(), meters, blockingPool);
        try {
            meters.gauge("tickwire.connections", transport::connections);
            Routes routes = new Routes(games, settings.origins(), membership, files, blockingPool);
            adminPort = settings.admin() == null
                    ? null
                    : listenForOperators(settings.admin(), routes, requireNonNull(scraped));
            // A client that is sent here too soon tries again by itself. One that found no directory here would not.
            membership.start(this::vitals);
            meters.publish(membership);
            port = listen(host, settings.port(), address -> transport.listenForHttp(address, routes));
            settings.tcpPorts().forEach((game, wanted) -> listenForTcp(game, host, wanted));
            Duration deadline = settings.drainOnExit();
            shutdownHook = deadline == null ? null : new Thread(() -> drain(deadline), "tickwire-stop");
            if (shutdownHook != null) Runtime.getRuntime().addShutdownHook(shutdownHook);
        } catch (RuntimeException e) {
            stopParts();
            throw e;
        }
        Tls tls = settings.transport().tls();
        startWatching(tls);
        LOG.info(
                "Serving {} at {}://{} ({})",
                String.join(", ", games.keySet()),
                tls == null ? "http" : "https",
                NetUtil.toSocketAddressString(host, port),
                transport.ioName());
        tcpPorts.forEach((game, bound) -> LOG.info(
                "Serving {} at {}://{}",
                game.name(),
                tls == null ? "tcp" : "tls",
                NetUtil.toSocketAddressString(host, bound)));
    }

    private Membership.Vitals vitals() {
        return new Membership.Vitals(
                gameThreads.leastLoad(),
                gameThreads.hasRoomForInstance(),
                games.values().stream().anyMatch(game -> game.venue.directory().isClosed()));
    }

    private HostedGame host(Game game, ServerSettings settings) {
        GameModel model = Bridge.get().model(game);
        Timer timer = meters.tickTimer(game.name());
        Facilities facilities = new Facilities(
                (engine, tickRate) -> gameThreads.run(engine, tickRate, timer),
                new SecureRandom(),
                Engine::unguessableRandom,
                System::nanoTime,
                callbackPool,
                failure -> {},
                gameThreads,
                membership.host(model));
        HostedGame hosted = new HostedGame(model, facilities, settings.inboundBytesPerSecond());
        meters.publish(game.name(), hosted.venue.directory());
        return hosted;
    }

    private int listenForOperators(AdminSettings admin, Routes main, PrometheusMeterRegistry scraped) {
        Map<String, Directory> directories = new LinkedHashMap<>();
        games.forEach((name, game) -> directories.put(name, game.venue.directory()));
        int bound = listen(admin.host(), admin.port(), address -> {
            admin.requireSafeAt(address.getAddress());
            return transport.listenForOperators(
                    address, new AdminRoutes(admin, main, directories, membership, scraped, dashboard, adminPool));
        });
        LOG.info("Serving the dashboard and /metrics at {}", NetUtil.toSocketAddressString(admin.host(), bound));
        return bound;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // They end with their executor.
    private void startWatching(@Nullable Tls tls) {
        watch.scheduleWithFixedDelay(
                () -> gameThreads.look(transport.threads()),
                Load.PERIOD_NANOS,
                Load.PERIOD_NANOS,
                TimeUnit.NANOSECONDS);
        if (tls != null) watch.scheduleWithFixedDelay(tls::reloadIfChanged, 1, 1, TimeUnit.SECONDS);
    }

    private void listenForTcp(Game game, String host, int wanted) {
        HostedGame hosted = requireNonNull(games.get(game.name()));
        Function<Peer, Session> opener = peer -> hosted.venue.open(Caller.BARE, peer);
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

    public int adminPort() {
        if (adminPort != null) return adminPort;
        throw new IllegalStateException("This server has no admin port. Give it one with the builder's adminPort().");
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

    public Directory directory(Game game) {
        if (!definitions.contains(game)) {
            throw new IllegalArgumentException(
                    "%s is not one of this server's games. Give the same Game as its builder had."
                            .formatted(game.name()));
        }
        return requireNonNull(games.get(game.name())).venue.directory();
    }

    public void drain(Duration deadline) {
        offGameThreads(() -> {
            LOG.info("Draining, for up to {} ms", deadline.toMillis());
            closeDirectories();
            awaitAll(directory -> directory.drain(deadline), deadline);
            stop();
        });
    }

    public void close() {
        offGameThreads(this::stop);
    }

    /** A game's thread can't wait for itself to end. */
    private void offGameThreads(Runnable task) {
        if (gameThreads.includeCurrentThread()) new Thread(task, "tickwire-stop").start();
        else task.run();
    }

    /** Tells whether each game's future completed in time. An interrupt ends the wait. */
    private boolean awaitAll(Function<Directory, CompletableFuture<Void>> future, Duration deadline) {
        CompletableFuture<?>[] all = games.values().stream()
                .map(game -> future.apply(game.venue.directory()))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(all).get(deadline.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (ExecutionException | TimeoutException e) {
            return false;
        }
    }

    private synchronized void stop() {
        if (stopped) return;
        stopped = true;
        stopParts();
        LOG.info("Stopped serving on port {}", port);
        try {
            if (shutdownHook != null) Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException exiting) {
            LOG.debug("The JVM is exiting, and runs the hook");
        }
    }

    private void closeDirectories() {
        for (HostedGame game : games.values()) game.venue.directory().close();
        membership.noteVitals();
    }

    private void stopParts() {
        transport.stopListening();
        closeDirectories();
        gameThreads.stop();
        transport.close();
        membership.close();
        watch.shutdownNow();
        meters.close();
        blockingPool.shutdown();
        adminPool.shutdown();
        files.close();
        dashboard.close();
        if (!awaitAll(Directory::settled, TRACKED_WORK_DEADLINE)) {
            LOG.warn(
                    "A game's tracked work is unfinished after {} s. The server stops without it.",
                    TRACKED_WORK_DEADLINE.toSeconds());
        }
    }
}
