package dev.tickwire.internal.server;

import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.transport.Outbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One thread and the instances pinned to it. Those with the same tick rate tick one after another in a round, so
 * they share a wake-up and a hand-off to each event loop.
 */
final class GameThread {
    private static final Logger LOG = LoggerFactory.getLogger(GameThread.class);

    /** In a long round, the frames of the first instances don't wait for the last. */
    private static final long MAX_HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private static final long WARNING_GAP_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final ScheduledThreadPoolExecutor executor;
    private final AtomicInteger load = new AtomicInteger();
    private final Map<Integer, Round> roundsByRate = new HashMap<>();
    private long warnedNanos = System.nanoTime() - WARNING_GAP_NANOS;

    GameThread(ThreadFactory threads) {
        executor = new ScheduledThreadPoolExecutor(1, threads, new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Returns how many instances are pinned here. */
    int load() {
        return load.get();
    }

    void pin(Engine engine, int tickRate) {
        load.incrementAndGet();
        executor.execute(() ->
                roundsByRate.computeIfAbsent(tickRate, this::begin).instances.add(engine));
    }

    private Round begin(int tickRate) {
        Round round = new Round(tickRate);
        executor.execute(round);
        return round;
    }

    /** Shuts every instance down after the round in progress, and ends the thread. */
    void stop() {
        executor.execute(() -> {
            for (Round round : roundsByRate.values()) {
                for (Engine engine : round.instances) engine.shutDown();
            }
            Outbox.ofThisThread().handOff();
            executor.shutdownNow();
        });
    }

    boolean awaitStop(long deadlineNanos) throws InterruptedException {
        return executor.awaitTermination(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    private final class Round implements Runnable {
        private final int tickRate;
        private final Cadence cadence;
        private final Outbox outbox = Outbox.ofThisThread();
        private final List<Engine> instances = new ArrayList<>();
        private long heldSinceNanos;

        Round(int tickRate) {
            this.tickRate = tickRate;
            this.cadence = new Cadence(tickRate, System.nanoTime());
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // A step never throws.
        public void run() {
            heldSinceNanos = System.nanoTime();
            instances.removeIf(engine -> !step(engine));
            long nowNanos = System.nanoTime();
            if (instances.isEmpty() || !cadence.savesFrames(nowNanos)) outbox.handOff();
            if (instances.isEmpty()) {
                roundsByRate.remove(tickRate);
                return;
            }
            long dropped = cadence.advance(nowNanos);
            if (dropped > 0) instances.forEach(Engine::noteTicksGivenUp);
            if (dropped > 0 && nowNanos - warnedNanos >= WARNING_GAP_NANOS) {
                warnedNanos = nowNanos;
                LOG.warn(
                        "A game thread fell behind and gave up {} ticks. Look for a slow or blocking hook, or add CPU.",
                        dropped);
            }
            executor.schedule(this, cadence.dueNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        private boolean step(Engine engine) {
            boolean running = engine.step();
            if (!running) load.decrementAndGet();
            long nowNanos = System.nanoTime();
            if (nowNanos - heldSinceNanos > MAX_HOLD_NANOS && !cadence.savesFrames(nowNanos)) {
                outbox.handOff();
                heldSinceNanos = nowNanos;
            }
            return running;
        }
    }
}
