package dev.tickwire.internal.seating;

import dev.tickwire.internal.wire.ProtocolException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Leave to take a seat or make an instance on this node. It holds claims in the cluster until it is entered or abandoned. */
public interface Passage {
    /** Fails with a {@link ProtocolException} that says where else to go, or why there is nowhere. */
    CompletableFuture<?> granted();

    /**
     * Uses it, once it has been granted.
     *
     * @param action is given the destination, with its code if that is a new room
     * @throws ProtocolException if the grant no longer holds
     */
    <T> T enter(Function<Destination, T> action);

    /** It does nothing once the passage has been entered, refused or abandoned. */
    default void abandon() {}

    static Passage straightTo(Destination destination) {
        return new Passage() {
            @Override
            public CompletableFuture<?> granted() {
                return CompletableFuture.completedFuture(null);
            }

            @Override
            public <T> T enter(Function<Destination, T> action) {
                return action.apply(destination);
            }
        };
    }
}
