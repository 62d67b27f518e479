package dev.tickwire;

/**
 * A client that asks for a seat.
 *
 * @param <J> the game's join record
 */
public final class Arrival<J extends Record> {
    private final J fields;

    private final Identity identity;
    private final boolean isHost;
    private final boolean isSpectator;

    Arrival(J fields, Identity identity, boolean isHost, boolean isSpectator) {
        this.isHost = isHost;
        this.isSpectator = isSpectator;
        this.fields = fields;
        this.identity = identity;
    }

    /** Returns what the game's {@linkplain Game.Builder#admission admission} made of the client. */
    public Identity identity() {
        return identity;
    }

    /** Returns what the client gave to {@code connect}, within its declared ranges and caps. */
    public J fields() {
        return fields;
    }

    /** Tells whether this client has created the private room that it arrives in. */
    public boolean isHost() {
        return isHost;
    }

    /**
     * Tells whether this client only watches. Its player takes no seat and is kept out of the world: the game's queries
     * don't find it, and no other client sees it.
     */
    public boolean isSpectator() {
        return isSpectator;
    }
}
