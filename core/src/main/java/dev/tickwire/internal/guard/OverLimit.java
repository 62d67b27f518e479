package dev.tickwire.internal.guard;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;

/** A refusal on account of a limit. The socket that it closes counts it. */
public final class OverLimit extends ProtocolException {
    public final Limit limit;

    public OverLimit(Limit limit, int code, String reason) {
        super(code, reason);
        this.limit = limit;
    }

    public static OverLimit tryLater(Limit limit, String reason) {
        return new OverLimit(limit, CloseCode.TRY_LATER, reason);
    }
}
