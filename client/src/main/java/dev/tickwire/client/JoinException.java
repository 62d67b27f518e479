package dev.tickwire.client;

/** The server turned a client away, or could not be reached. */
public final class JoinException extends RuntimeException {
    private final int code;
    private final String reason;

    /** Makes the failure to join the game at a URL. */
    public JoinException(String url, int code, String reason) {
        super("Could not join %s (%d%s)".formatted(url, code, reason.isEmpty() ? "" : ": " + reason));
        this.code = code;
        this.reason = reason;
    }

    /** Returns the close code, such as 4003 for a refusal, 4900 for no such game, or 1006 for no connection. */
    public int code() {
        return code;
    }

    /** Returns the cause in words. For a refusal, they are the game's own. */
    public String reason() {
        return reason;
    }
}
