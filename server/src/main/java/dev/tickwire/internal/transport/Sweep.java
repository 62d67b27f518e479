package dev.tickwire.internal.transport;

import io.netty.util.concurrent.EventExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Has all the sockets of one event loop check their clocks together. A timer for each would wake the loop
 * thousands of times a second. Confined to that loop.
 */
final class Sweep {
    static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final EventExecutor loop;
    private final List<MessageSocket> sockets = new ArrayList<>();

    Sweep(EventExecutor loop) {
        this.loop = loop;
    }

    void add(MessageSocket socket) {
        if (sockets.isEmpty()) schedule();
        sockets.add(socket);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It is never cancelled, and ends with its loop.
    private void schedule() {
        loop.schedule(this::run, PERIOD_NANOS, TimeUnit.NANOSECONDS);
    }

    private void run() {
        long nowNanos = System.nanoTime();
        sockets.removeIf(MessageSocket::hasEnded);
        if (!sockets.isEmpty()) schedule();
        for (MessageSocket socket : sockets) socket.checkClocks(nowNanos);
    }
}
