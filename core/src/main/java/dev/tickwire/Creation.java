package dev.tickwire;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How an instance came to be. */
public final class Creation {
    private final long instanceId;
    private final @Nullable String room;

    Creation(long instanceId, @Nullable String room) {
        this.instanceId = instanceId;
        this.room = room;
    }

    /** Returns the id that clients are given, from 1 to 2^32 - 1. */
    public long instanceId() {
        return instanceId;
    }

    /** Returns the name that a client gave this private room, or nothing for a public instance. */
    public Optional<String> room() {
        return Optional.ofNullable(room);
    }
}
