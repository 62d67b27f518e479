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

    /**
     * Tells whether a player may be sent this at all. It is asked for each update, about each viewer whose view reaches
     * it, so the answer may change at any time. A player always sees itself. Types that don't override it are never
     * asked.
     *
     * <p>It must only look: a call that spawns, destroys, sends or kicks throws here. If it throws, that is logged, and
     * the answer is no.
     */
    protected boolean visibleTo(Player viewer) {
        return true;
    }

    /**
     * Tells whether a player that sees this is sent its {@link Sync.Audience#TRUSTED} fields. A player always trusts
     * itself. It is asked as {@link #visibleTo} is, on the same terms.
     */
    protected boolean trusts(Player viewer) {
        return false;
    }

    /**
     * Returns how far this reaches from its position. Views and {@link World#near} then go by its edge. It must only
     * look, as {@link #visibleTo} must, and not call {@code near}. If it throws, that is logged, and the answer is 0.
     */
    protected double extent() {
        return 0;
    }

    /**
     * Returns how much this matters to a viewer whose {@linkplain Game.Builder#maxBytesPerSecond cap} is reached, from 0.01
     * to 100. Twice the importance gets about twice the updates. It must only look, as {@link #visibleTo} must. If it
     * throws, that is logged, and the answer is the least.
     */
    protected double importance(Player viewer) {
        return 1;
    }
}
