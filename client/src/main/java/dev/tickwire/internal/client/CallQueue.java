package dev.tickwire.internal.client;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Runs calls into the user's code one at a time and in order, on any executor. */
final class CallQueue {
    static final System.Logger LOG = System.getLogger("dev.tickwire.client");

    private final Executor executor;
    private final Queue<Runnable> calls = new ArrayDeque<>();
    private boolean running;

    CallQueue(Executor executor) {
        this.executor = executor;
    }

    /** Fixes a call's place in the order. Nothing runs yet, so the caller may hold a lock. */
    synchronized void add(Runnable call) {
        calls.add(call);
    }

    synchronized int size() {
        return calls.size();
    }

    /** Has the waiting calls run. Hold no lock: the executor may run them on this thread. */
    void flush() {
        synchronized (this) {
            if (running || calls.isEmpty()) return;
            running = true;
        }
        try {
            executor.execute(this::drain);
        } catch (RejectedExecutionException e) {
            synchronized (this) {
                running = false;
                calls.clear();
            }
            LOG.log(System.Logger.Level.WARNING, "Listeners were not called: their executor takes no tasks", e);
        }
    }

    /** Runs one listener. Even an Error, such as a failed assertion, must not stop the calls after it. */
    static void guard(Runnable call, String topic) {
        try {
            call.run();
        } catch (Throwable e) {
            LOG.log(System.Logger.Level.ERROR, "A listener for \"" + topic + "\" threw", e);
        }
    }

    private void drain() {
        for (Runnable call = next(); call != null; call = next()) call.run();
    }

    private synchronized @Nullable Runnable next() {
        running = !calls.isEmpty();
        return calls.poll();
    }
}
