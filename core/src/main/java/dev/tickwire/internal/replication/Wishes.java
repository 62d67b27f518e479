package dev.tickwire.internal.replication;

/**
 * What a client's hello asks of its wire.
 *
 * @param knowsSchema whether it holds the game's description already
 */
public record Wishes(boolean knowsSchema, boolean stats, boolean debug) {
    public static final Wishes NONE = new Wishes(false, false, false);
}
