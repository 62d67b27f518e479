package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Cuts a server's TCP stream into messages. One thread uses it at a time. */
final class TcpReader {
    private final ByteBuffer header = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private boolean greeted;

    /** Null until its length has come. */
    private @Nullable ByteBuffer body;

    /**
     * Takes bytes until a message is whole, and returns null if they run out first.
     *
     * @throws ProtocolException for a wrong preamble or length, before any room is made for the message
     */
    byte @Nullable [] next(ByteBuffer bytes, int maxMessageBytes) {
        while (body == null) {
            if (!fill(header, bytes)) return null;
            int word = header.clear().getInt(0);
            if (greeted) {
                MessageReader.checkLength(Integer.toUnsignedLong(word), maxMessageBytes);
                body = ByteBuffer.allocate(word);
            } else if (word != TcpFraming.PREAMBLE) {
                throw new ProtocolException(
                        CloseCode.PROTOCOL, "it doesn't begin with TYP2, as a game's TCP port does");
            }
            greeted = true;
        }
        if (!fill(body, bytes)) return null;
        byte[] message = body.array();
        body = null;
        return message;
    }

    /** Moves as many bytes as fit, and tells whether that has filled the part. */
    private static boolean fill(ByteBuffer part, ByteBuffer bytes) {
        int count = Math.min(bytes.remaining(), part.remaining());
        part.put(bytes.slice(bytes.position(), count));
        bytes.position(bytes.position() + count);
        return !part.hasRemaining();
    }
}
