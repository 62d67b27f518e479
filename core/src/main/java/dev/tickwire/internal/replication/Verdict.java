package dev.tickwire.internal.replication;

/** Why a command is not applied: a code for a program, and a reason for a person. */
public record Verdict(int code, String reason) {
    public static final int RATE_LIMITED = 1;
    public static final int REJECTED = 2;
    public static final int REGION_INVALID = 3;
    public static final int FORBIDDEN = 4;

    public static boolean isOfGame(int code) {
        return code >= 128 && code <= 255;
    }
}
