package dev.tickwire.internal.transport;

import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import dev.tickwire.internal.wire.catalog.Tick;
import io.netty.buffer.ByteBuf;
import io.netty.channel.socket.SocketChannel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;

/** A connection in the catalog wire's {@linkplain TcpFraming own framing}. A fault in that framing gets no KICK. */
final class TcpSocket extends MessageSocket {
    private final Echoes echoes = new Echoes();
    private boolean hasPreamble;

    TcpSocket(SocketChannel channel, Berths.Berth berth, TransportSettings settings, long acceptedNanos) {
        super(channel, berth, Wire.CATALOG, settings, acceptedNanos);
    }

    void sendPreamble() {
        ByteBuf preamble = channel.alloc().ioBuffer(Integer.BYTES).writeIntLE(TcpFraming.PREAMBLE);
        outflow.queueAndFlush(preamble);
    }

    @Override
    void read(ByteBuf in) {
        if (in.readableBytes() < Integer.BYTES) return;
        if (!hasPreamble) {
            hasPreamble = in.readIntLE() == TcpFraming.PREAMBLE;
            if (!hasPreamble)
                closeWithoutKick(CloseCode.PROTOCOL, "the preamble is wrong", Parting.byServer(CloseCode.PROTOCOL));
            return;
        }
        long length = in.getUnsignedIntLE(in.readerIndex());
        try {
            MessageReader.checkLength(length, maxMessageBytes());
        } catch (ProtocolException fault) {
            count(fault);
            closeWithoutKick(fault.code(), fault.reason(), Parting.byServer(fault.code()));
            return;
        }
        if (in.readableBytes() < Integer.BYTES + length) return;
        byte[] message = new byte[(int) length];
        in.skipBytes(Integer.BYTES).readBytes(message);
        onMessage(message);
    }

    @Override
    void frame(ByteBuf out, byte[] bytes, int offset, int length) {
        out.writeIntLE(length).writeBytes(bytes, offset, length);
    }

    /** The stream just ends. */
    @Override
    void frameClose(ByteBuf out, int code, String reason) {}

    @Override
    void afterMessage(ByteBuf out, byte[] bytes, int offset) {
        if (bytes[offset] != Tick.TYPE) return;
        echoes.noteSent(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(offset + 1), System.nanoTime());
    }

    @Override
    public void noteApplied(long tick) {
        echoes.noteHeard((int) tick, System.nanoTime());
    }

    @Override
    Duration rtt() {
        return echoes.rtt();
    }
}
