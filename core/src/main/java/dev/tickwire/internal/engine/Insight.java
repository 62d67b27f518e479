package dev.tickwire.internal.engine;

import dev.tickwire.Entity;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Viewer;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells the test kit which of the game's objects a seated connection's bytes are about. Asking changes nothing that is
 * sent. It belongs to the instance's thread.
 */
public final class Insight {
    /** An object in view, with its type's name and the number by which this client names it, if any. */
    public record Held(Entity entity, String type, int reference) {}

    /** A connection's view on one tick: its own player, and then the rest in the order in which they came. */
    public record Sight(Insight insight, long tick, List<Held> held) {}

    private final Connection connection;
    private final Viewer viewer;

    Insight(Connection connection, Viewer viewer) {
        this.connection = connection;
        this.viewer = viewer;
    }

    public Sight sight() {
        List<Held> held = new ArrayList<>();
        for (Replica replica : viewer.heldObjects()) {
            held.add(new Held(
                    (Entity) replica.source(),
                    replica.model().name(),
                    viewer.encoder().referenceTo(replica)));
        }
        return new Sight(this, connection.now().tick(), held);
    }

    /** Returns zero for an entity that this client has no way to name. */
    public int referenceTo(Entity entity) {
        Replica replica = Bridge.get().replica(entity);
        return replica != null && viewer.sharesWorldWith(replica)
                ? viewer.encoder().referenceTo(replica)
                : 0;
    }
}
