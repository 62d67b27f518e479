package dev.tickwire.internal.packed;

import dev.tickwire.internal.replication.Replica;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The baselines that one viewer has to itself. Each lasts for as long as every update asks for it. */
final class OwnBaselines {
    private IdentityHashMap<Replica, Baseline> current = new IdentityHashMap<>(0);
    private IdentityHashMap<Replica, Baseline> previous = new IdentityHashMap<>(0);

    void beginUpdate() {
        IdentityHashMap<Replica, Baseline> spare = previous;
        if (!spare.isEmpty()) spare.clear();
        previous = current;
        current = spare;
    }

    /** Returns null unless the update before had one for it. */
    @Nullable
    Baseline keep(Replica replica) {
        Baseline baseline = previous.get(replica);
        if (baseline != null) put(replica, baseline);
        return baseline;
    }

    void put(Replica replica, Baseline baseline) {
        current.put(replica, baseline);
    }
}
