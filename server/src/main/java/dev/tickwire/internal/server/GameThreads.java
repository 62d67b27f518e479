package dev.tickwire.internal.server;

import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.seating.Warden;
import io.micrometer.core.instrument.Timer;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads that run games: one for each processor. */
final class GameThreads implements Warden {
    private static final Logger LOG = LoggerFactory.getLogger(GameThreads.class);
    private static final Duration STOP_DEADLINE = Duration.ofSeconds(10);

    private final List<GameThread> threads;
    private final List<HangWatch> hangWatches;
    private final Load load;
    private final Meters meters;

    GameThreads(double maxLoad, Duration hangDeadline, Meters meters) {
        this.meters = meters;
        ThreadFactory named = new DefaultThreadFactory("tickwire-game");
        threads = Stream.generate(() -> new GameThread(named, meters.ticksGivenUp::increment))
                .limit(Runtime.getRuntime().availableProcessors())
                .toList();
        hangWatches = threads.stream()
                .map(thread -> new HangWatch(thread, hangDeadline, meters.hungTicks::increment))
                .toList();
        load = new Load(threads, maxLoad);
        meters.gauge("tickwire.load", load::least, "thread", "idlest");
        meters.gauge("tickwire.load", load::most, "thread", "busiest");
    }

    /** Starts ticking an instance, on the thread that has fewest among those that have time. */
    void run(Engine engine, int tickRate, Timer timer) {
        Collections.min(threads, Comparator.comparing(load::isTooMuchOn).thenComparingInt(GameThread::instances))
                .pin(engine, tickRate, timer);
    }

    /** Call this every {@link Load#PERIOD_NANOS}, from one thread. */
    void look(List<Thread> eventLoops) {
        load.look(eventLoops);
        hangWatches.forEach(HangWatch::look);
    }

    /** Returns the load that a new instance would find. */
    double leastLoad() {
        return load.least();
    }

    @Override
    public boolean hasRoomForInstance() {
        return !threads.stream().allMatch(load::isTooMuchOn);
    }

    @Override
    public boolean hasRoomIn(Engine engine) {
        return threads.stream().noneMatch(thread -> load.isTooMuchOn(thread) && thread.runs(engine));
    }

    @Override
    public void noteLimit(Limit limit) {
        meters.onLimit(limit, null);
    }

    boolean includeCurrentThread() {
        return threads.stream().anyMatch(thread -> Thread.currentThread().equals(thread.thread()));
    }

    void stop() {
        threads.forEach(GameThread::stop);
        long deadlineNanos = System.nanoTime() + STOP_DEADLINE.toNanos();
        try {
            for (GameThread thread : threads) {
                if (!thread.awaitStop(deadlineNanos)) {
                    LOG.warn(
                            "A game's code is still running after {} s. The server stops without it.",
                            STOP_DEADLINE.toSeconds());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
