package dev.tickwire.internal.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/** A socket's writes. The JDK takes one at a time, so each is chained to the one before, and the first to the opening. */
final class Writes<S> {
    private static final long CLOSE_WAIT_MILLIS = 1000;

    private final CompletableFuture<S> opened = new CompletableFuture<>();
    private CompletableFuture<S> last = opened;

    void begin(S socket) {
        opened.complete(socket);
    }

    /** A failure is not reported: the socket also fails its read, which ends the link. */
    synchronized void add(Function<S, CompletableFuture<S>> write) {
        last = last.thenComposeAsync(write, Threads.POOL);
    }

    /** A server that never answers a close must not keep the connection. */
    void abortAfter(Duration delay, Consumer<S> abort) {
        Threads.after(delay, opened, abort);
    }

    /** Waits briefly for all that has been added to be written. */
    void await() {
        if (!opened.isDone()) return;
        try {
            last().get(CLOSE_WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            // The connection is gone or stuck. The server will count that as a drop, and hold the seat for a while.
        }
    }

    private synchronized CompletableFuture<S> last() {
        return last;
    }
}
