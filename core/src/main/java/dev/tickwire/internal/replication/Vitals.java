package dev.tickwire.internal.replication;

import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.guard.Counts;
import org.jspecify.annotations.Nullable;

/** What an instance can tell of itself, apart from its game's state. */
public final class Vitals {
    private final long instanceId;
    private final Pace pace;
    int viewers;
    long bytes;
    long updates;
    long skippedUpdates;

    /** Null unless someone is watching. */
    @Nullable
    Audit audit;

    private long countedBytes;
    private long countedUpdates;
    private long countedSkips;
    boolean hasSecrets;

    Vitals(long instanceId, Pace pace) {
        this.instanceId = instanceId;
        this.pace = pace;
    }

    /** Adds what is new to the game's counts, which other threads share, and so are not touched for each viewer. */
    void passOn(Counts counts) {
        if (bytes != countedBytes) counts.bytes.add(bytes - countedBytes);
        if (updates != countedUpdates) counts.updates.add(updates - countedUpdates);
        if (skippedUpdates != countedSkips) counts.skippedUpdates.add(skippedUpdates - countedSkips);
        countedBytes = bytes;
        countedUpdates = updates;
        countedSkips = skippedUpdates;
    }

    public long skippedUpdates() {
        return skippedUpdates;
    }

    public long instanceId() {
        return instanceId;
    }

    public Pace pace() {
        return pace;
    }

    public int viewers() {
        return viewers;
    }

    /** Tells whether the game declares any, or has sent something to one player alone. */
    public boolean hasSecrets() {
        return hasSecrets;
    }

    /** Returns how many it has sent, on every wire. */
    public long bytes() {
        return bytes;
    }
}
