package dev.tickwire.internal.server;

import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.transport.Outbox;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One thread and the instances pinned to it. Those with the same tick rate are shared among a few rounds, which are spread
 * over the period so that their bursts of frames are too. A round's instances share a wake-up and a hand-off to each event loop.
 */
final class GameThread {
    private static final Logger LOG = LoggerFactory.getLogger(GameThread.class);

    /** In a long round, the frames of the first instances don't wait for the last. */
    private static final long MAX_HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private static final int ROUNDS_PER_PERIOD = 4;

    private static final long WARNING_GAP_NANOS = TimeUnit.SECONDS.toNanos(30);

    final Pulse pulse = new Pulse();

    private final ScheduledThreadPoolExecutor executor;
    private final DoubleConsumer onTicksGivenUp;
    private final HandOffs handOffs = new HandOffs(() -> Outbox.ofThisThread().handOff());
    private final Set<Engine> pinned = ConcurrentHashMap.newKeySet();
    private final Map<Integer, List<Round>> roundsByRate = new HashMap<>();
    private volatile @Nullable Thread thread;
    private long warnedNanos = System.nanoTime() - WARNING_GAP_NANOS;

    /** @param onTicksGivenUp is told how many, over all the instances that lose them */
    GameThread(ThreadFactory threads, DoubleConsumer onTicksGivenUp) {
        this.onTicksGivenUp = onTicksGivenUp;
        ThreadFactory noted = task -> {
            Thread made = threads.newThread(task);
            thread = made;
            return made;
        };
        executor = new ScheduledThreadPoolExecutor(1, noted, new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Returns null until it has had an instance. */
    @Nullable
    Thread thread() {
        return thread;
    }

    int instances() {
        return pinned.size();
    }

    boolean runs(Engine engine) {
        return pinned.contains(engine);
    }

    void pin(Engine engine, int tickRate, Timer timer) {
        pinned.add(engine);
        executor.execute(() -> {
            List<Round> rounds = roundsByRate.computeIfAbsent(tickRate, GameThread.this::makeRounds);
            Collections.min(rounds, Comparator.comparingInt(round -> round.instances.size()))
                    .add(new Timed(engine, timer));
        });
    }

    private List<Round> makeRounds(int tickRate) {
        long nowNanos = System.nanoTime();
        long gapNanos = TimeUnit.SECONDS.toNanos(1) / tickRate / ROUNDS_PER_PERIOD;
        return IntStream.range(0, ROUNDS_PER_PERIOD)
                .mapToObj(i -> new Round(tickRate, nowNanos + i * gapNanos))
                .toList();
    }

    /** Shuts every instance down after the round in progress, and ends the thread. */
    void stop() {
        executor.execute(() -> {
            for (List<Round> rounds : roundsByRate.values()) {
                for (Round round : rounds) round.instances.forEach(each -> each.engine.shutDown());
            }
            handOffs.now();
            executor.shutdownNow();
        });
    }

    boolean awaitStop(long deadlineNanos) throws InterruptedException {
        return executor.awaitTermination(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    private record Timed(Engine engine, Timer timer) {}

    private final class Round implements Runnable {
        private final Cadence cadence;
        private final List<Timed> instances = new ArrayList<>();
        private long heldSinceNanos;

        Round(int tickRate, long originNanos) {
            cadence = new Cadence(tickRate, originNanos);
        }

        /** A round that has no instance isn't scheduled. */
        void add(Timed instance) {
            instances.add(instance);
            if (instances.size() > 1) return;
            cadence.resume(System.nanoTime());
            schedule();
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A step never throws.
        private void schedule() {
            executor.schedule(this, cadence.dueNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        @Override
        public void run() {
            handOffs.beforeRound(this);
            heldSinceNanos = System.nanoTime();
            pulse.beginRound(heldSinceNanos);
            instances.removeIf(each -> !step(each.engine, each.timer));
            long nowNanos = System.nanoTime();
            pulse.endRound(nowNanos);
            handOffs.afterRound(this, !instances.isEmpty() && cadence.isBehind(nowNanos));
            if (instances.isEmpty()) return;
            long dropped = cadence.advance(nowNanos);
            if (dropped > 0) giveUp(dropped, nowNanos);
            schedule();
        }

        private void giveUp(long ticks, long nowNanos) {
            instances.forEach(each -> each.engine.noteTicksGivenUp());
            onTicksGivenUp.accept((double) ticks * instances.size());
            if (nowNanos - warnedNanos < WARNING_GAP_NANOS) return;
            warnedNanos = nowNanos;
            LOG.warn(
                    "A game thread fell behind and gave up {} ticks. Look for a slow or blocking hook, or add CPU.",
                    ticks);
        }

        private boolean step(Engine engine, Timer timer) {
            if (engine.tryRest()) return true;
            pulse.beginStep(engine);
            long startNanos = System.nanoTime();
            boolean running = engine.step();
            if (!running) pinned.remove(engine);
            long nowNanos = System.nanoTime();
            timer.record(nowNanos - startNanos, TimeUnit.NANOSECONDS);
            if (nowNanos - heldSinceNanos > MAX_HOLD_NANOS && !cadence.isBehind(nowNanos)) {
                handOffs.now();
                heldSinceNanos = nowNanos;
            }
            return running;
        }
    }
}
