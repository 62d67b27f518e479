package dev.tickwire;

/**
 * A client that asks for a seat.
 *
 * @param <J> the game's join record
 */
public final class Arrival<J extends Record> {
    private final J fields;

    Arrival(J fields) {
        this.fields = fields;
    }

    /** Returns what the client gave to {@code connect}, within its declared ranges and caps. */
    public J fields() {
        return fields;
    }
}
