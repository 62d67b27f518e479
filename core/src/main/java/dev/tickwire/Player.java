package dev.tickwire;

/**
 * The entity that a client controls, made in {@link Instance#onJoin}. One that the game spawns itself has no client and
 * takes no seat: it is a bot, and looks like any other player to clients.
 */
public abstract class Player extends Entity {
    /** Makes a player that is in no world until it is seated or spawned. */
    protected Player() {}
}
