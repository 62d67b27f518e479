package dev.tickwire.internal.server;

import dev.tickwire.internal.engine.Engine;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What a game thread shows of its work to the thread that watches it. */
final class Pulse {
    /** A step that is under way. Two are equal only if they are the same one. */
    record Step(Engine engine, long roundStartNanos) {}

    private final AtomicReference<@Nullable Engine> stepping = new AtomicReference<>();
    private long doneNanos;
    private long roundStartNanos;
    private boolean isInRound;

    synchronized void beginRound(long nowNanos) {
        roundStartNanos = nowNanos;
        isInRound = true;
    }

    void beginStep(Engine engine) {
        stepping.lazySet(engine);
    }

    synchronized void endRound(long nowNanos) {
        stepping.lazySet(null);
        doneNanos += nowNanos - roundStartNanos;
        isInRound = false;
    }

    /** Returns how long it has spent in rounds, waiting for a processor or blocked included. */
    synchronized long busyNanos(long nowNanos) {
        return doneNanos + (isInRound ? nowNanos - roundStartNanos : 0);
    }

    synchronized @Nullable Step step() {
        Engine engine = stepping.get();
        return engine == null ? null : new Step(engine, roundStartNanos);
    }
}
