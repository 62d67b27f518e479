package dev.tickwire;

import dev.tickwire.internal.replication.Replica;
import org.jspecify.annotations.Nullable;

/**
 * A thing in the world. Extend it, mark the fields that clients see with {@link Sync}, list the class in {@link
 * Game.Builder#entities}, and hand objects of it to {@link Instance#spawn}.
 */
public abstract class Entity {
    /** From its latest spawn. It is transient so that a serializer which saves an entity leaves the engine alone. */
    transient @Nullable Replica replica;

    /** Makes an entity that is in no world until it is spawned. */
    protected Entity() {}
}
