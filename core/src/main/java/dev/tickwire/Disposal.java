package dev.tickwire;

/** Why an instance ended. */
public final class Disposal {
    /** The ways to end. A later release may add more. */
    public enum Reason {
        /** The last client left. */
        EMPTY,
        /** The game called {@link Instance#end}. */
        ENDED,
        /** {@code onCreate}, {@code onTick}, a timer or a task threw. */
        FAILED,
        /** The server is stopping. */
        SHUTDOWN
    }

    private final Reason reason;

    Disposal(Reason reason) {
        this.reason = reason;
    }

    /** Returns why. */
    public Reason reason() {
        return reason;
    }
}
