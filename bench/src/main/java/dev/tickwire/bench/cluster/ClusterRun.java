package dev.tickwire.bench.cluster;

import dev.tickwire.bench.Jvm;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Measures every size on both systems once in each round, so that neither a noisy minute nor a warmer JVM favours one. */
final class ClusterRun {
    private static final int NODES = 3;

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final byte[] hello = new PackedMessages(
                    Bridge.get().model(Lounge.game(new AtomicLong())).schema(), Revision.NEWEST)
            .hello(Map.of());
    private final Plan plan;
    private final PrintWriter progress;

    ClusterRun(Plan plan, PrintWriter progress) {
        this.plan = plan;
        this.progress = progress;
    }

    Results run(String redisProgram, Jvm jvm) throws IOException, InterruptedException {
        try (OwnRedis redis = new OwnRedis(redisProgram);
                Deployment alone = new Deployment(null);
                Deployment cluster = new Deployment(redis)) {
            alone.start(1, jvm);
            cluster.start(NODES, jvm);
            List<Deployment> systems = List.of(alone, cluster);
            progress.println("Warming up…");
            for (Deployment system : systems) warmUp(system);
            Results results = new Results(redis.version());
            for (int round = 1; round <= plan.rounds(); round++) {
                progress.printf("Round %d of %d…%n", round, plan.rounds());
                for (Deployment system : systems) measureEachSize(system, results);
            }
            return results;
        } finally {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    /** The nodes share the joins, so each takes that much longer to compile. */
    private void warmUp(Deployment system) throws IOException {
        int size = plan.sizes().get(0);
        system.keep(size);
        Duration slice =
                plan.warmup().multipliedBy(system.urls().size()).dividedBy(2L * (NODES + 1) * JoinKind.values().length);
        for (int pass = 0; pass < 2; pass++) {
            for (JoinKind kind : JoinKind.values()) rush(system, kind, size, slice);
        }
    }

    private void measureEachSize(Deployment system, Results results) throws IOException {
        for (int size : plan.sizes()) {
            system.keep(size);
            for (JoinKind kind : JoinKind.values()) measure(system, kind, size, results);
        }
        // Or its idle instances would take processor time from the other system.
        system.keep(0);
    }

    private void measure(Deployment system, JoinKind kind, int size, Results results) throws IOException {
        // This takes in whatever the filling or the last window has left to do.
        rush(system, kind, size, plan.window().dividedBy(5));
        long madeBefore = system.keep(size);
        OwnRedis.Usage redisBefore = system.redisUsage();
        Duration cpuBefore = system.cpuTime();
        long beganNanos = System.nanoTime();
        Rush rush = rush(system, kind, size, plan.window());
        double seconds = (System.nanoTime() - beganNanos) / 1e9;
        Duration cpu = system.cpuTime().minus(cpuBefore);
        OwnRedis.Usage redis = system.redisUsage().since(redisBefore);
        long made = system.keep(size) - madeBefore;

        long joins = rush.micros.getTotalCount();
        double each = 1.0 / Math.max(1, joins);
        Results.Row row = new Results.Row(kind, system.urls().size(), size);
        results.add(
                row,
                Map.of(
                        Figure.JOINS_PER_SECOND, joins / seconds,
                        Figure.P50, rush.micros.getValueAtPercentile(50) / 1000.0,
                        Figure.P99, rush.micros.getValueAtPercentile(99) / 1000.0,
                        Figure.SERVER_CPU, cpu.toNanos() / 1000.0 * each,
                        Figure.HOPS, rush.hops * each,
                        Figure.REDIS_SENT, redis.sent() * each,
                        Figure.REDIS_IN_SCRIPTS, redis.inScripts() * each,
                        Figure.REDIS_CPU, redis.cpuSeconds() * 1e6 * each));
        rush.refusals.forEach(refusal -> results.fault(row, "one was refused with " + refusal));
        if (!kind.accountsFor(made, joins)) results.fault(row, "%d of them made %d instances".formatted(joins, made));
    }

    private Rush rush(Deployment system, JoinKind kind, int size, Duration length) {
        Rush rush = new Rush(loop, hello, system.urls(), () -> kind.query(size));
        rush.run(plan.atOnce(), length);
        return rush;
    }
}
