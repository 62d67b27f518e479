package dev.tickwire;

import static java.util.Objects.requireNonNull;

/** Thrown by a {@link Command} or by {@link Instance#onJoin} to say no. It is not logged, and its sender is told why. */
public final class Refusal extends RuntimeException {
    private final String reason;

    /** Makes a refusal whose reason the client is sent: up to 200 bytes for a command, and 123 for a join. */
    public Refusal(String reason) {
        super(reason, null, false, false);
        this.reason = requireNonNull(reason, "reason");
    }

    /** Returns what the client is told. */
    public String reason() {
        return reason;
    }
}
