package dev.tickwire.internal.transport;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Utf8;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a client's WebSocket frames (RFC 6455, section 5). Netty's decoder has one fixed limit for each frame; here
 * the limit is for a whole message, changes after the hello, and is applied to a frame's header before its payload
 * is kept.
 */
final class FrameReader {
    private static final int RESERVED_BITS = 0x70;
    private static final int MASKED = 0x80;
    private static final int MASK_BYTES = 4;

    /** Takes what has been read. */
    interface Listener {
        int maxMessageBytes();

        void onMessage(byte[] message);

        /** A text message has begun. It is not read, and nothing after it can be. */
        void onText();

        /** A frame has come that adds nothing to any message. It may throw. */
        default void onIdleFrame() {}

        void onPing(byte[] payload);

        void onPong(byte[] payload);

        void onClose(int code);
    }

    private final Listener listener;

    /** The start of a fragmented message, while its last frame has not come. */
    private @Nullable ByteArrayOutputStream fragments;

    FrameReader(Listener listener) {
        this.listener = listener;
    }

    /**
     * Consumes one frame if all of it is there, and else nothing.
     *
     * @throws ProtocolException as soon as enough is there to show a fault
     */
    void read(ByteBuf in) {
        if (in.readableBytes() < 2) return;
        int start = in.readerIndex();
        int first = in.getUnsignedByte(start);
        int second = in.getUnsignedByte(start + 1);
        int opcode = first & 0x0f;
        boolean last = (first & Frames.FINAL) != 0;
        int lengthCode = second & ~MASKED;
        if (opcode == Frames.TEXT) {
            listener.onText();
            return;
        }
        if ((first & RESERVED_BITS) != 0) throw fault("a frame has a reserved bit set, and no extension is in use");
        if ((second & MASKED) == 0) throw fault("a client must mask its frames");
        checkOpcode(opcode, last, lengthCode);

        int lengthBytes = lengthCode == Frames.LENGTH_IN_64_BITS ? 8 : lengthCode == Frames.LENGTH_IN_16_BITS ? 2 : 0;
        if (in.readableBytes() < 2 + lengthBytes) return;
        long length = lengthBytes == 8
                ? in.getLong(start + 2)
                : lengthBytes == 2 ? in.getUnsignedShort(start + 2) : lengthCode;
        if (opcode < Frames.CLOSE) checkSize(length);
        if (in.readableBytes() < 2 + lengthBytes + MASK_BYTES + length) return;

        int mask = in.skipBytes(2 + lengthBytes).readInt();
        byte[] payload = new byte[(int) length];
        in.readBytes(payload);
        for (int i = 0; i < payload.length; i++) payload[i] ^= (byte) (mask >>> (24 - 8 * (i & 3)));
        if (opcode > Frames.CLOSE || (length == 0 && !last)) listener.onIdleFrame();
        switch (opcode) {
            case Frames.CLOSE -> listener.onClose(closeCode(payload));
            case Frames.PING -> listener.onPing(payload);
            case Frames.PONG -> listener.onPong(payload);
            default -> gather(payload, last);
        }
    }

    private void checkOpcode(int opcode, boolean last, int lengthCode) {
        switch (opcode) {
            case Frames.BINARY -> {
                if (fragments != null) throw fault("a message began before the last fragment of the one before");
            }
            case Frames.CONTINUATION -> {
                if (fragments == null) throw fault("a continuation frame has no message to continue");
            }
            case Frames.CLOSE, Frames.PING, Frames.PONG -> {
                if (!last || lengthCode > Frames.MAX_SHORT_LENGTH) {
                    throw fault("a control frame must be unfragmented, and 125 bytes at most");
                }
            }
            default -> throw fault("a frame has the unknown opcode " + opcode);
        }
    }

    private void checkSize(long frameBytes) {
        int limit = listener.maxMessageBytes();
        int soFar = fragments == null ? 0 : fragments.size();
        if (Long.compareUnsigned(frameBytes, limit - soFar) > 0) {
            throw new ProtocolException(CloseCode.TOO_BIG, "a message is over the limit of " + limit + " bytes");
        }
    }

    private void gather(byte[] payload, boolean last) {
        if (fragments == null && last) {
            listener.onMessage(payload);
            return;
        }
        if (fragments == null) fragments = new ByteArrayOutputStream();
        fragments.writeBytes(payload);
        if (last) {
            byte[] message = fragments.toByteArray();
            fragments = null;
            listener.onMessage(message);
        }
    }

    private static int closeCode(byte[] payload) {
        if (payload.length == 0) return CloseCode.NONE;
        int code = payload.length == 1 ? 0 : ByteBuffer.wrap(payload).getChar();
        if (!WebSocketCloseStatus.isValidStatusCode(code) || code > 4999)
            throw fault("a close frame has no valid code");
        Utf8.decode(Arrays.copyOfRange(payload, 2, payload.length));
        return code;
    }

    private static ProtocolException fault(String reason) {
        return new ProtocolException(CloseCode.PROTOCOL, reason);
    }
}
