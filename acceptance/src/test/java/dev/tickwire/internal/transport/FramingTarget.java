package dev.tickwire.internal.transport;

import dev.tickwire.acceptance.Speech;
import dev.tickwire.acceptance.fuzz.Market;
import dev.tickwire.acceptance.fuzz.Target;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.SocketChannelConfig;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A client's stream, through the real WebSocket or TCP socket on a channel in memory. It must give the same messages
 * however it is cut up, and none over the limit.
 */
public final class FramingTarget implements Target {
    private static final int FIRST_LIMIT_BYTES = 16 * 1024;
    private static final int LATER_LIMIT_BYTES = 200;

    /** No limit that goes by the clock is ever met, so that an input always fares the same. */
    private static final TransportSettings SETTINGS = new TransportSettings(
            new Deadlines(Duration.ofDays(1), Duration.ofDays(1)),
            new ConnectionLimits(1, 1, 1, 1, 1, 1, Integer.MAX_VALUE),
            TrustedProxies.NONE,
            null);

    private final boolean isTcp;

    public FramingTarget(boolean isTcp) {
        this.isTcp = isTcp;
    }

    public static byte[] tcpStream(List<byte[]> messages) {
        ByteWriter out = new ByteWriter();
        out.u32(TcpFraming.PREAMBLE);
        for (byte[] message : messages) TcpFraming.write(out, message, message.length);
        return out.toBytes();
    }

    @Override
    public List<byte[]> seeds() {
        if (isTcp) return List.of(tcpStream(Market.talk(Speech.CATALOG).fromClient()));
        ByteBuf out = Unpooled.buffer();
        frame(out, Frames.FINAL | Frames.BINARY, new byte[130]);
        frame(out, Frames.BINARY, new byte[] {1, 2});
        frame(out, Frames.FINAL | Frames.PING, new byte[] {3});
        frame(out, Frames.CONTINUATION, new byte[0]);
        frame(out, Frames.FINAL | Frames.CONTINUATION, new byte[] {4});
        frame(out, Frames.FINAL | Frames.PONG, new byte[Long.BYTES]);
        out.writeByte(Frames.FINAL | Frames.BINARY)
                .writeByte(0xff)
                .writeLong(1)
                .writeInt(0x01020304)
                .writeByte(5);
        frame(out, Frames.FINAL | Frames.CLOSE, new byte[] {0x03, (byte) 0xe8, 'o', 'k'});
        return List.of(ByteBufUtil.getBytes(out));
    }

    private static void frame(ByteBuf out, int first, byte[] payload) {
        int start = out.writerIndex();
        Frames.header(out, 0, payload.length).writeInt(0).writeBytes(payload);
        out.setByte(start, first).setByte(start + 1, out.getByte(start + 1) | 0x80);
    }

    @Override
    public boolean accepts(byte[] input) {
        Heard whole = read(input, Integer.MAX_VALUE);
        Heard inPieces = read(input, 3);
        if (!whole.messages.equals(inPieces.messages) || whole.isRefused != inPieces.isRefused) {
            throw new AssertionError("It reads otherwise in pieces");
        }
        return !whole.isRefused;
    }

    private Heard read(byte[] input, int pieceBytes) {
        EmbeddedChannel memory = new EmbeddedChannel();
        memory.config().setAllocator(new UnpooledByteBufAllocator(false));
        Berths.Berth berth = new Berths(SETTINGS.limits(), SETTINGS.proxies(), (limit, address) -> {})
                .take(InetAddress.getLoopbackAddress());
        MessageSocket socket = isTcp
                ? new TcpSocket(asSocket(memory), berth, SETTINGS, 0)
                : new WebSocket(asSocket(memory), berth, Wire.PACKED, SETTINGS, 0);
        Heard heard = new Heard();
        socket.open(peer -> heard);
        ByteBuf in = Unpooled.wrappedBuffer(input).clear();
        try {
            while (!socket.hasEnded()) {
                int before = in.readerIndex();
                socket.read(in);
                if (in.readerIndex() > before) continue;
                if (in.writerIndex() == input.length) break;
                in.writerIndex(in.writerIndex() + Math.min(pieceBytes, input.length - in.writerIndex()));
            }
        } catch (ProtocolException refusal) {
            heard.isRefused = true;
        }
        memory.flush();
        memory.finishAndReleaseAll();
        return heard;
    }

    private static SocketChannel asSocket(EmbeddedChannel memory) {
        ClassLoader loader = FramingTarget.class.getClassLoader();
        Object config = Proxy.newProxyInstance(
                loader, new Class<?>[] {SocketChannelConfig.class}, (self, method, args) -> self);
        return (SocketChannel) Proxy.newProxyInstance(
                loader, new Class<?>[] {SocketChannel.class}, (self, method, args) -> switch (method.getName()) {
                    case "config" -> config;
                    case "remoteAddress" -> new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
                    case "shutdownOutput" -> memory.newSucceededFuture();
                    default -> method.invoke(memory, args);
                });
    }

    private static final class Heard implements Session {
        final List<ByteBuffer> messages = new ArrayList<>();
        boolean isRefused;

        @Override
        public int maxMessageBytes() {
            return messages.isEmpty() ? FIRST_LIMIT_BYTES : LATER_LIMIT_BYTES;
        }

        @Override
        public void onMessage(byte[] message) {
            if (message.length > maxMessageBytes()) throw new AssertionError("A message is over the limit");
            messages.add(ByteBuffer.wrap(message));
        }

        @Override
        public void onEnd(Parting parting) {
            isRefused = !parting.equals(Parting.byClose(CloseCode.NORMAL));
        }
    }
}
