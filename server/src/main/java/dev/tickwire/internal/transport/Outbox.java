package dev.tickwire.internal.transport;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;

/** What one thread has sent through its links and not yet handed to their event loops. */
public final class Outbox {
    private static final ThreadLocal<Outbox> OF_THREAD = ThreadLocal.withInitial(Outbox::new);

    private final Map<Executor, Lane> lanes = new LinkedHashMap<>();

    private Outbox() {}

    public static Outbox ofThisThread() {
        return OF_THREAD.get();
    }

    /** Gives each event loop all that is waiting for it, as one task. */
    public void handOff() {
        for (Lane lane : lanes.values()) lane.handOff();
    }

    Lane laneTo(Executor loop) {
        return lanes.computeIfAbsent(loop, Lane::new);
    }
}
