package dev.tickwire.client;

/** How a command ended. Only Tickwire implements this, and a later release may add methods. */
public interface Outcome {
    /** The ways in which a command ends. A later release may add more. */
    enum Status {
        /** The server ran it. */
        APPLIED,
        /** It was turned down: by the server, or by the client because too many were waiting. */
        REFUSED,
        /** The client ended before any answer. The server may or may not have run it. */
        LOST
    }

    /** Returns the way in which it ended. */
    Status status();

    /** Returns why it was refused or lost. It is empty for an applied command. */
    String reason();

    /**
     * Returns the catalog wire's number for a refusal: 1 for a rate limit, 2 for a rejection, 3 for a region with no
     * area, 4 for a missing role, or the game's own from 128.
     * For any other outcome, and on the packed wire, it is 0.
     */
    int code();

    /** Tells whether it was applied. */
    default boolean ok() {
        return status() == Status.APPLIED;
    }
}
