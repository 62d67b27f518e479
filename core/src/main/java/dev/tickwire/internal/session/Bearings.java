package dev.tickwire.internal.session;

import dev.tickwire.internal.engine.Slots;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.seating.Neighbours;
import org.jspecify.annotations.Nullable;

/**
 * What a hello says of where its client belongs. Any version of a game can read that much.
 *
 * @param otherSchema its packed schema's hash, if that is not this node's
 */
record Bearings(Ticket ticket, @Nullable Integer otherSchema) {
    /** Returns null if the client is this node's to admit or refuse. */
    Neighbours.@Nullable Stray asStray(Query query, boolean mayMove) {
        if (ticket.mayJoin() && otherSchema == null) return null;
        if (query.instanceId() != null) return new Neighbours.Stray(Slots.ofInstance(query.instanceId()), null);
        if (!ticket.mayJoin()) {
            return ticket instanceof Ticket.Token token
                    ? new Neighbours.Stray(Slots.ofToken(token.token()), null)
                    : null;
        }
        return mayMove || query.room() != null ? new Neighbours.Stray(Slots.NONE, otherSchema) : null;
    }
}
