package dev.tickwire.internal.client;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The threads that all clients share. They are daemons, and end when idle. */
public final class Threads {
    public static final Executor POOL = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "tickwire-client");
        thread.setDaemon(true);
        return thread;
    });

    private Threads() {}
}
