package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;

/** The layouts of the packed wire's updates. Each is served for good. */
public enum Revision {
    ONE(1),
    TWO(2);

    /** What Tickwire's own clients speak. */
    public static final Revision NEWEST = TWO;

    /** What a hello calls it. */
    final int version;

    Revision(int version) {
        this.version = version;
    }

    /** Tells which a hello asks for. */
    public static Revision ofHello(byte[] message) {
        if (message.length < PackedMessages.HELLO_HEADER_BYTES) {
            throw ProtocolException.malformed(
                    "the first message must be a hello of at least 5 bytes, and this one has " + message.length);
        }
        for (Revision revision : values()) {
            if (message[0] == revision.version) return revision;
        }
        throw new ProtocolException(
                CloseCode.OUT_OF_DATE,
                "the first message must be a hello of version 1 or 2, and this one says " + (message[0] & 0xff));
    }

    /** Tells which a recording is of, by the length of its first message. */
    public static Revision ofWelcome(byte[] message) {
        return message.length == TWO.welcomeBytes() ? TWO : ONE;
    }

    int welcomeBytes() {
        return this == ONE ? 8 : 9;
    }
}
