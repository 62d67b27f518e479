package dev.tickwire.internal.server;

import dev.tickwire.internal.engine.Engine;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads that run games: one for each processor. */
final class GameThreads {
    private static final Logger LOG = LoggerFactory.getLogger(GameThreads.class);
    private static final Duration STOP_DEADLINE = Duration.ofSeconds(10);

    private final Set<Thread> started = ConcurrentHashMap.newKeySet();
    private final List<GameThread> threads = new ArrayList<>();

    GameThreads() {
        ThreadFactory named = new DefaultThreadFactory("tickwire-game");
        for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
            threads.add(new GameThread(task -> {
                Thread thread = named.newThread(task);
                started.add(thread);
                return thread;
            }));
        }
    }

    /** Starts ticking an instance, on the thread that has fewest. */
    void run(Engine engine, int tickRate) {
        Collections.min(threads, Comparator.comparingInt(GameThread::load)).pin(engine, tickRate);
    }

    boolean includeCurrentThread() {
        return started.contains(Thread.currentThread());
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
