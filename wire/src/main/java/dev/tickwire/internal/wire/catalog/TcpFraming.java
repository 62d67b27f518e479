package dev.tickwire.internal.wire.catalog;

/**
 * Messages on TCP: each side sends the preamble, and then each message after its length as a {@code u32}. A receiver
 * gives that length to {@link MessageReader#checkLength} before it reads on.
 */
public final class TcpFraming {
    /** {@code TYP2}, as a little-endian {@code u32}. */
    public static final int PREAMBLE = 0x32505954;

    private TcpFraming() {}

    public static void write(ByteWriter out, byte[] message, int length) {
        out.u32(length);
        out.raw(message, 0, length);
    }
}
