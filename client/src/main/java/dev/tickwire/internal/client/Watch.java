package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A link's timer, on a thread that all share. It has the session ping, and ends it if the server falls silent. */
@SuppressWarnings("FutureReturnValueIgnored") // A check throws nothing.
final class Watch {
    private final Duration timeout;
    private CompletableFuture<Void> alarm = new CompletableFuture<>();
    private boolean stopped;
    private volatile long heardNanos;

    Watch(Duration timeout) {
        this.timeout = timeout;
    }

    void start(Session session) {
        heardNanos = System.nanoTime();
        check(session);
    }

    /** Notes a message. Until there is a seat, the one deadline runs on. */
    void heard(Session session) {
        if (session.isSeated()) heardNanos = System.nanoTime();
    }

    synchronized void stop() {
        stopped = true;
        alarm.cancel(false);
    }

    /** A server sends something each second even when nothing changes, so a long silence means a dead link. */
    private void check(Session session) {
        long leftMillis = timeout.toMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - heardNanos);
        if (leftMillis <= 0) {
            String awaited = session.isSeated() ? "update" : "state";
            session.abandon(CloseCode.SILENT, "no %s arrived within %d ms".formatted(awaited, timeout.toMillis()));
            return;
        }
        long waitMillis = Math.min(leftMillis, session.keepAlive());
        synchronized (this) {
            if (stopped) return;
            alarm = new CompletableFuture<Void>().completeOnTimeout(null, waitMillis, TimeUnit.MILLISECONDS);
            alarm.thenRunAsync(() -> check(session), Threads.POOL);
        }
    }
}
