package dev.tickwire.internal.engine;

import dev.tickwire.internal.guard.Quota;
import dev.tickwire.internal.replication.Format;
import org.jspecify.annotations.Nullable;

/**
 * A connection that asks for a seat.
 *
 * @param instanceId the instance that it names, or zero
 * @param reseat what to do, in place of closing it, if an instance fills, locks or ends while its join is on the way
 */
public record Knock(
        Link link,
        Format format,
        Entrant entrant,
        long instanceId,
        @Nullable Runnable reseat,
        Quota quota) {
    public Knock(Link link, Format format, Entrant entrant, long instanceId) {
        this(link, format, entrant, instanceId, null, Quota.UNLIMITED);
    }

    Knock withoutReseat() {
        return new Knock(link, format, entrant, instanceId, null, quota);
    }
}
