package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Reach;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one player looks at the world. It outlasts the player's connections. */
public final class Outlook {
    /** Null for the game's own. */
    @Nullable
    Reach reach;

    /** Gives null whenever there is nothing to follow. */
    Supplier<@Nullable Replica> followed = () -> null;

    /** Null until the player has had a viewer. */
    @Nullable
    Aliases aliases;

    public void setReach(Reach reach) {
        this.reach = reach;
    }

    public void follow(Supplier<@Nullable Replica> followed) {
        this.followed = followed;
    }
}
