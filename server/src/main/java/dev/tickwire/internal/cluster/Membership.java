package dev.tickwire.internal.cluster;

import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.seating.Neighbours;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One server's place in a cluster. By default it is in none. Any thread may call it. */
public interface Membership {
    Membership NONE = new Membership() {};

    /** How the server is, besides its instances. */
    record Vitals(double load, boolean hasRoom, boolean isDraining) {}

    /** The nodes that this one last heard of, itself included. */
    record View(boolean isConnected, List<Node> nodes) {}

    /** Call this for each game, before {@link #start}. */
    default Neighbours host(GameModel game) {
        return Neighbours.NONE;
    }

    /** Returns once the other nodes can know of this one, or throws what a server's {@code start()} does. */
    default void start(Supplier<Vitals> vitals) {}

    /** Has the others told of the server's vitals without waiting for a heartbeat. */
    default void noteVitals() {}

    /** Returns null if the server is in no cluster. */
    default @Nullable View view() {
        return null;
    }

    default boolean hasNodeAt(Origin origin) {
        return false;
    }

    /** Finds the other node that an instance would be on. */
    default CompletableFuture<Optional<Node>> nodeOf(long instanceId) {
        return CompletableFuture.completedFuture(Optional.empty());
    }

    /** Leaves the cluster, whether or not it has been started. */
    default void close() {}
}
