package dev.tickwire.internal.wire;

/** A peer broke the protocol. That is routine and costs only its connection, so there is no stack trace. */
public class ProtocolException extends RuntimeException {
    private final int code;
    private final String reason;

    public ProtocolException(int code, String reason) {
        super(reason, null, false, false);
        this.code = code;
        this.reason = reason;
    }

    public static ProtocolException malformed(String reason) {
        return new ProtocolException(CloseCode.MALFORMED, reason);
    }

    /** Returns the same fault, said to be inside a field or message. */
    public ProtocolException in(String place) {
        return new ProtocolException(code, place + ": " + reason);
    }

    public int code() {
        return code;
    }

    public String reason() {
        return reason;
    }
}
