package dev.tickwire;

/**
 * A client that asks for a seat.
 *
 * @param <J> the game's join record
 */
public final class Arrival<J extends Record> {
    private final J fields;

    private final Identity identity;

    Arrival(J fields, Identity identity) {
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
}
