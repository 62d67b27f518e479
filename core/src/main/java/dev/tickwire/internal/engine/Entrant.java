package dev.tickwire.internal.engine;

import dev.tickwire.Identity;
import dev.tickwire.internal.replication.Wishes;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A client that has been admitted, with join fields that its wire has checked against the schema.
 *
 * @param isIdSecret whether its identity has its token in its id, as a game may do for guests
 */
public record Entrant(
        Map<String, Object> fields, Identity identity, Wishes wishes, boolean isSpectator, boolean isIdSecret) {
    public Entrant(Map<String, Object> fields, Identity identity, Wishes wishes) {
        this(fields, identity, wishes, false, false);
    }

    /** Returns the id for which a seat may be reserved or tied. A spectator has no use for one. */
    public @Nullable String seatHolderId() {
        return isSpectator ? null : identity.id().orElse(null);
    }

    Wishes granted() {
        return new Wishes(wishes.knowsSchema(), wishes.stats(), wishes.debug() && identity.allowsDebug());
    }
}
