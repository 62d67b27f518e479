package dev.tickwire.client;

import java.util.List;

/**
 * All that one player sees after one update. It never changes, so any thread may read it and keep it. Only Tickwire
 * implements this, and a later release may add methods.
 */
public interface GameView {
    /** Returns the time shown, in ticks since this player was seated. Tick fields are on the same clock. */
    long tick();

    /** Returns the instance's own state. */
    Fields instance();

    /** Returns the client's own player, which alone has the owner's fields. */
    GameObject me();

    /** Returns every player in view, {@link #me} first. A spectator is not among them. */
    List<GameObject> players();

    /**
     * Returns the entities of one type that are in view, in the order in which they appeared.
     *
     * @throws IllegalArgumentException if the game has no such type
     */
    List<GameObject> entities(String type);

    /**
     * Returns what only the catalog wire tells.
     *
     * @throws IllegalStateException on the packed wire
     */
    Extras extras();
}
