package dev.tickwire.internal.transport;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.Utf8;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;

/** Writes a server's WebSocket frames (RFC 6455, section 5.2), which are never masked or fragmented. */
final class Frames {
    static final int CONTINUATION = 0;
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;
    static final int PONG = 10;

    static final int FINAL = 0x80;
    static final int MAX_SHORT_LENGTH = 125;
    static final int LENGTH_IN_16_BITS = 126;
    static final int LENGTH_IN_64_BITS = 127;
    static final int PING_BYTES = 2 + Long.BYTES;

    private Frames() {}

    static ByteBuf header(ByteBuf out, int opcode, int length) {
        out.writeByte(FINAL | opcode);
        if (length <= MAX_SHORT_LENGTH) return out.writeByte(length);
        if (length <= 0xffff) return out.writeByte(LENGTH_IN_16_BITS).writeShort(length);
        return out.writeByte(LENGTH_IN_64_BITS).writeLong(length);
    }

    static ByteBuf ping(ByteBuf out, long nonce) {
        return header(out, PING, Long.BYTES).writeLong(nonce);
    }

    static ByteBuf pong(ByteBufAllocator allocator, byte[] payload) {
        return header(allocator.ioBuffer(2 + payload.length), PONG, payload.length)
                .writeBytes(payload);
    }

    static ByteBuf close(ByteBuf out, int code, String reason) {
        if (code == CloseCode.NONE) return header(out, CLOSE, 0);
        byte[] text = Utf8.encode(reason, CloseCode.MAX_REASON_BYTES);
        return header(out, CLOSE, 2 + text.length).writeShort(code).writeBytes(text);
    }
}
