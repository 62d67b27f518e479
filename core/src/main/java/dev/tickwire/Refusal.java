package dev.tickwire;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.replication.Verdict;
import dev.tickwire.internal.wire.CloseCode;

/** Thrown by a {@link Command}, {@link Instance#onJoin} or admission to say no. It is not logged, and its sender is told why. */
public final class Refusal extends RuntimeException {
    private final int code;
    private final String reason;

    /** Makes a refusal whose reason the client is sent: up to 200 bytes for a command, and 123 for a join. */
    public Refusal(String reason) {
        super(reason, null, false, false);
        this.code = 0;
        this.reason = requireNonNull(reason, "reason");
    }

    /**
     * Makes a refusal with a code of the game's own.
     *
     * @param code for a join, the close code, from 4100 to 4899; for a command, what the catalog wire lists as its reason,
     *     from 128 to 255. One of the other kind is ignored.
     */
    public Refusal(int code, String reason) {
        super(reason, null, false, false);
        if (!Verdict.isOfGame(code) && !CloseCode.isOfGame(code)) {
            throw new IllegalArgumentException(
                    "A refusal's code is %d. Give 128 to 255 for a command, or 4100 to 4899 for a join."
                            .formatted(code));
        }
        this.code = code;
        this.reason = requireNonNull(reason, "reason");
    }

    /** Returns the game's own code, or zero if it gave none. */
    public int code() {
        return code;
    }

    /** Returns what the client is told. */
    public String reason() {
        return reason;
    }
}
