package dev.tickwire;

/** Why a player left. */
public final class Departure {
    /** The ways to leave. A later release may add more. */
    public enum Reason {
        /** The client closed its connection on purpose. */
        LEFT,
        /** The link broke, went silent or fell too far behind, and the client did not come back in time. */
        DROPPED,
        /** The game called {@link Seats#kick}. */
        KICKED,
        /** The client broke the protocol. */
        EXPELLED,
        /** The instance is ending. */
        INSTANCE_ENDED
    }

    private final Reason reason;

    Departure(Reason reason) {
        this.reason = reason;
    }

    /** Returns why. */
    public Reason reason() {
        return reason;
    }

    @Override
    public String toString() {
        return reason.toString();
    }
}
