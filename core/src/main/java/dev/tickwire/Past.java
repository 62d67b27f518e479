package dev.tickwire;

import dev.tickwire.math.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where things were on a player's screen when it issued a command. A {@link Command} method that takes one as its last
 * argument can judge a shot by what the shooter saw. It is good for that tick only.
 *
 * <p>The time is the client's word, held within {@link Game.Builder#maxRewind} and never before that of its last such
 * command. Only Tickwire implements this, and a later release may add methods.
 */
public interface Past {
    /** Returns the time, on the clock of {@link Instance#tick()} and usually between two ticks. */
    double tick();

    /** Returns where an entity was drawn, with a z of 0 if it has none, or null if it wasn't there then, or is now gone or hidden from the player. */
    @Nullable
    Vec3 positionOf(Entity entity);

    /** Returns the objects of a class or interface that were within a radius of a point, but none that is now hidden from the player. It looks at each of them. */
    <T> List<T> near(Class<T> type, double x, double y, double radius);
}
