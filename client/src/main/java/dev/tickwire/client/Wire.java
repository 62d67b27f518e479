package dev.tickwire.client;

/** The protocols that every game speaks. A game looks the same on each. */
public enum Wire {
    /** The smaller one. The client's schema must be the server's own. */
    PACKED,
    /** {@code typhon.2}. The server describes the game, so a client plays on after the game has grown. */
    CATALOG
}
