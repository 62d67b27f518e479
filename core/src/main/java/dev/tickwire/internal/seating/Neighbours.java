package dev.tickwire.internal.seating;

import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.SeatWitness;
import dev.tickwire.internal.engine.Slots;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The other nodes that host a game, as one node deals with them. By default there are none. Any thread may call it. */
public interface Neighbours extends SeatWitness {
    Neighbours NONE = new Neighbours() {};

    /**
     * A client that this node can't seat, whatever admission would say of it.
     *
     * @param slot that of the seat or instance which it names, or {@link Slots#NONE}
     * @param schema its packed schema's hash, if that is not this node's
     */
    record Stray(int slot, @Nullable Integer schema) {}

    /**
     * A client that has been admitted, and wants a new seat.
     *
     * @param isPacked whether it can play this node's schema alone
     * @param mayMove whether it is known to follow a 4904
     */
    record Quest(Destination destination, Ticket ticket, Entrant entrant, boolean isPacked, boolean mayMove) {}

    default boolean exist() {
        return false;
    }

    /** Says that an instance has begun or ended, or that its seats or metadata may have changed. It takes no lock. */
    default void noteChange(Engine engine) {}

    /** Fails with the {@link ProtocolException} that sends a client on, or completes if no node could do better than this one. */
    default CompletableFuture<?> redirect(Stray stray) {
        return CompletableFuture.completedFuture(null);
    }

    default Passage ask(Quest quest) {
        return Passage.straightTo(quest.destination());
    }

    /** Asks on behalf of an application, whose instance is to be on this node. */
    default Passage askToCreate(Destination place) {
        return Passage.straightTo(place);
    }

    /** Completes when the others can know of all that has been noted so far, or when they are found to be out of reach. */
    default CompletableFuture<?> told() {
        return CompletableFuture.completedFuture(null);
    }

    /** Gives the whole cluster's listing as JSON, or nothing if only this node's can be had. */
    default CompletableFuture<Optional<byte[]>> listing(boolean toSpectate, Executor pool) {
        return CompletableFuture.completedFuture(Optional.empty());
    }
}
