package dev.tickwire.internal.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The threads that all clients share. They are daemons, and end when idle. */
public final class Threads {
    public static final Executor POOL = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "tickwire-client");
        thread.setDaemon(true);
        return thread;
    });

    static final Timers TIMERS = new Timers() {
        @Override
        public long millis() {
            return Math.floorDiv(System.nanoTime(), 1_000_000);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the task.
        public Alarm after(long millis, Runnable task) {
            CompletableFuture<Void> due = new CompletableFuture<>();
            due.thenRunAsync(task, POOL);
            due.completeOnTimeout(null, millis, TimeUnit.MILLISECONDS);
            return () -> due.cancel(false);
        }
    };

    private Threads() {}

    /** Acts on a future's value some time after it has one. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the action.
    static <T> void after(Duration delay, CompletableFuture<T> future, Consumer<T> action) {
        future.thenAcceptAsync(
                action, CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, POOL));
    }
}
