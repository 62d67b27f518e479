package dev.tickwire;

import dev.tickwire.math.Vec3;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds an instance's entities and players. Only Tickwire implements this, and a later release may add methods. */
public interface World {
    /**
     * Returns the objects of a class or interface, oldest first, as a live collection that can't be changed directly. A
     * loop over it may spawn and destroy: it passes over what has been destroyed, and ends before what it spawned.
     */
    <T> Collection<T> all(Class<T> type);

    /**
     * Returns the objects of a class or interface within a radius of a point, in no set order. It goes by their
     * positions at the first query for that type in this {@link Instance#onTick}, or in the commands and timers before it.
     * So move things first. Spawns and destroys count at once. One with an {@link Entity#extent} counts if its edge is within.
     */
    <T> List<T> near(Class<T> type, double x, double y, double radius);

    /** Returns where an entity is on this tick, by its formula if it has one, and with a z of 0 if it has none. */
    Vec3 positionOf(Entity entity);

    /** Says that an entity jumps to where it is next sampled, so that clients don't show it passing between. */
    void teleport(Entity entity);

    /**
     * Gives one player another view than the game's, from its next update on. The player is here already, or is about to
     * be, as in {@link Instance#onJoin}. The view may allow a client's region only as far as the game's own does.
     */
    void setView(Player player, View view);

    /**
     * Centres a player's view on an entity, or with null on the player again. So too while the entity is not in the
     * world. {@link Events#near} goes by that centre as well.
     */
    void follow(Player player, @Nullable Entity entity);

    /** Tells whether an entity has been spawned here and not yet destroyed. */
    boolean contains(@Nullable Entity entity);
}
