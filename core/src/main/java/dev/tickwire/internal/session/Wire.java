package dev.tickwire.internal.session;

import dev.tickwire.internal.wire.catalog.Message;
import org.jspecify.annotations.Nullable;

/** The protocol that a socket's messages are in. */
public enum Wire {
    PACKED("tickwire"),
    CATALOG(Message.SUBPROTOCOL);

    public final String subprotocol;

    Wire(String subprotocol) {
        this.subprotocol = subprotocol;
    }

    /** Returns the first that an upgrade request offers, since a client lists its subprotocols by preference. */
    public static @Nullable Wire offeredIn(Caller caller) {
        for (String offered : caller.subprotocols()) {
            for (Wire wire : values()) {
                if (wire.subprotocol.equals(offered)) return wire;
            }
        }
        return null;
    }
}
