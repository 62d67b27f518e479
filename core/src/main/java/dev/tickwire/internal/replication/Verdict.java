package dev.tickwire.internal.replication;

import dev.tickwire.internal.guard.Limit;
import org.jspecify.annotations.Nullable;

/**
 * Why a command is not applied: a code for a program, and a reason for a person.
 *
 * @param limit null unless the command has run into one of the server's
 */
public record Verdict(int code, String reason, @Nullable Limit limit) {
    public static final int RATE_LIMITED = 1;
    public static final int REJECTED = 2;
    public static final int REGION_INVALID = 3;
    public static final int FORBIDDEN = 4;

    public Verdict(int code, String reason) {
        this(code, reason, null);
    }

    public static boolean isOfGame(int code) {
        return code >= 128 && code <= 255;
    }
}
