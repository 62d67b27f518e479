package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Cuts a server's TCP stream into messages. One thread uses it at a time. */
public final class TcpReader {
    /** A length is only a claim, so past this much, room is made as the bytes come. */
    private static final int FIRST_ROOM_BYTES = 16 * 1024;

    private final ByteBuffer header = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private boolean greeted;

    /** Null until its length has come. */
    private @Nullable ByteBuffer body;

    private int bodyBytes;

    /**
     * Takes bytes until a message is whole, and returns null if they run out first.
     *
     * @throws ProtocolException for a wrong preamble or length, before any room is made for the message
     */
    public byte @Nullable [] next(ByteBuffer bytes, int maxMessageBytes) {
        while (body == null) {
            if (!fill(header, bytes)) return null;
            int word = header.clear().getInt(0);
            if (greeted) {
                MessageReader.checkLength(Integer.toUnsignedLong(word), maxMessageBytes);
                bodyBytes = word;
                body = ByteBuffer.allocate(Math.min(word, FIRST_ROOM_BYTES));
            } else if (word != TcpFraming.PREAMBLE) {
                throw new ProtocolException(
                        CloseCode.PROTOCOL, "it doesn't begin with TYP2, as a game's TCP port does");
            }
            greeted = true;
        }
        while (fill(body, bytes) && body.capacity() < bodyBytes) {
            body = ByteBuffer.allocate((int) Math.min(bodyBytes, 2L * body.capacity()))
                    .put(body.flip());
        }
        if (body.hasRemaining()) return null;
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
