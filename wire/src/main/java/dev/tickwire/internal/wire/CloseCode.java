package dev.tickwire.internal.wire;

/** The codes with which a connection is closed. */
public final class CloseCode {
    public static final int NORMAL = 1000;
    public static final int SERVER_STOPPING = 1001;
    public static final int PROTOCOL = 1002;
    /** Never sent: stands for a WebSocket close that has no code. */
    public static final int NONE = 1005;
    /** Never sent: what a client reports when the link ends without a close. */
    public static final int LINK_LOST = 1006;

    public static final int MALFORMED = 1007;
    public static final int TOO_MANY_COMMANDS = 1008;
    public static final int TOO_BIG = 1009;
    public static final int SERVER_FAULT = 1011;
    public static final int TRY_LATER = 1013;
    public static final int SILENT = 4001;
    public static final int HELLO_LATE = 4002;
    public static final int REFUSED = 4003;
    /** Only in a BYE: the client could not decode what it was sent. */
    public static final int STREAM_REFUSED = 4004;

    public static final int FIRST_OF_GAME = 4100;
    public static final int LAST_OF_GAME = 4899;
    public static final int NOT_FOUND = 4900;
    public static final int OUT_OF_DATE = 4901;
    public static final int REPLACED = 4902;
    public static final int SEAT_GONE = 4903;
    public static final int MOVED = 4904;

    /** What a WebSocket close frame has room for. */
    public static final int MAX_REASON_BYTES = 123;

    private CloseCode() {}

    /** Tells whether clients try again after a server closes with a code. */
    public static boolean isWorthRetrying(int code) {
        if (code >= REFUSED && code <= 4999) return false;
        return code != NORMAL && code != PROTOCOL && code != MALFORMED && code != TOO_BIG;
    }

    public static boolean isOfGame(int code) {
        return code >= FIRST_OF_GAME && code <= LAST_OF_GAME;
    }
}
