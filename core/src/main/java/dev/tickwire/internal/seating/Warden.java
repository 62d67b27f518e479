package dev.tickwire.internal.seating;

import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.guard.Limit;

/** What a server knows of its own load, and wants to know of limits. Any thread may call it, under any lock. */
public interface Warden {
    Warden NONE = new Warden() {};

    default boolean hasRoomForInstance() {
        return true;
    }

    /** Tells whether the thread that runs an instance can take one more client. */
    default boolean hasRoomIn(Engine engine) {
        return true;
    }

    default void noteLimit(Limit limit) {}
}
