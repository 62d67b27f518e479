package dev.tickwire.bench.soak;

import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A socket for the real client, which can stall and be cut as the JDK's own can't. It keeps the first things that it
 * writes, for a {@link Vandal} to spoil. Confined to the bots' event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which ends the link.
final class Uplink implements Link {
    private static final int MAX_MESSAGE_BYTES = 4 << 20;
    private static final int KEPT_WRITES = 10;

    /** The type of the catalog wire's message that has a close code. */
    private static final int KICK = 4;

    final List<byte[]> firstWrites = new ArrayList<>();

    private final Way way;
    private final Listener listener;
    private final IntConsumer onServersClose;
    private final Channel channel;
    private final Queue<byte[]> unsent = new ArrayDeque<>();
    private boolean isOpen;
    private boolean isDeaf;
    private boolean isMute;
    private boolean isOver;

    Uplink(Site site, Way way, Request request, Listener listener, IntConsumer onServersClose) {
        this.way = way;
        this.listener = listener;
        this.onServersClose = onServersClose;
        unsent.add(request.hello());
        channel = site.connect(way, pipeline -> {
            pipeline.addLast(new Tap());
            if (way == Way.TCP) pipeline.addLast(new TcpFrames());
            else addWebSocket(pipeline, request);
            pipeline.addLast(new Receiver());
        });
        channel.closeFuture()
                .addListener(closed -> site.loop().execute(() -> end(CloseCode.LINK_LOST, "its socket ended")));
    }

    private static void addWebSocket(ChannelPipeline pipeline, Request request) {
        WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(request.toString())
                .subprotocol(String.join(",", request.subprotocols()))
                .generateOriginHeader(false)
                .maxFramePayloadLength(MAX_MESSAGE_BYTES)
                .handleCloseFrames(false)
                .build();
        pipeline.addLast(
                new HttpClientCodec(),
                new HttpObjectAggregator(MAX_MESSAGE_BYTES),
                new WebSocketClientProtocolHandler(config));
    }

    /** Stops reading, and perhaps writing too, as a frozen process does. */
    void stall(boolean alsoWrites) {
        isDeaf = true;
        isMute = alsoWrites;
        channel.config().setAutoRead(false);
    }

    void recover() {
        isDeaf = false;
        isMute = false;
        channel.config().setAutoRead(true);
        flush();
    }

    /** Ends the socket with no close frame: by a reset, or else by the end of its stream. */
    void cut(boolean resets) {
        if (resets && channel.isOpen()) channel.config().setOption(ChannelOption.SO_LINGER, 0);
        ChannelHandlerContext belowWebSocket = channel.pipeline().context(Tap.class);
        if (belowWebSocket != null) belowWebSocket.close();
    }

    @Override
    public void send(byte[] message) {
        unsent.add(message);
        flush();
    }

    /** The server hangs up in answer. To do so first, with input unread, could lose the farewell. */
    @Override
    public void close(int code) {
        isOver = true;
        if (!isOpen) {
            cut(false);
            return;
        }
        recover();
        if (way != Way.TCP)
            channel.writeAndFlush(new CloseWebSocketFrame(code == CloseCode.SILENT ? code : CloseCode.NORMAL, ""));
        channel.eventLoop().schedule(() -> cut(false), 2, TimeUnit.SECONDS);
    }

    private void flush() {
        if (!isOpen || isMute) return;
        for (byte[] message = unsent.poll(); message != null; message = unsent.poll()) {
            channel.writeAndFlush(
                    way == Way.TCP
                            ? Unpooled.buffer().writeIntLE(message.length).writeBytes(message)
                            : new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message)));
        }
    }

    private void end(int code, String reason) {
        if (isOver) return;
        onServersClose.accept(code);
        listener.end(code, reason);
    }

    private final class Tap extends ChannelOutboundHandlerAdapter {
        @Override
        public void write(ChannelHandlerContext context, Object bytes, ChannelPromise promise) {
            if (firstWrites.size() < KEPT_WRITES && bytes instanceof ByteBuf buffer && buffer.isReadable())
                firstWrites.add(ByteBufUtil.getBytes(buffer));
            context.write(bytes, promise);
        }

        /** A decoder that has half a message asks for more, even with reading turned off. */
        @Override
        public void read(ChannelHandlerContext context) {
            if (!isDeaf) context.read();
        }
    }

    private final class TcpFrames extends LengthFieldBasedFrameDecoder {
        private boolean hasPreamble;

        TcpFrames() {
            super(ByteOrder.LITTLE_ENDIAN, MAX_MESSAGE_BYTES, 0, Integer.BYTES, 0, Integer.BYTES, true);
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            context.writeAndFlush(Unpooled.buffer().writeIntLE(TcpFraming.PREAMBLE));
            isOpen = true;
            flush();
        }

        @Override
        protected @Nullable Object decode(ChannelHandlerContext context, ByteBuf in) throws Exception {
            if (hasPreamble) return super.decode(context, in);
            if (in.readableBytes() < Integer.BYTES) return null;
            Inspector.expect("the preamble", TcpFraming.PREAMBLE, in.readIntLE());
            hasPreamble = true;
            return null;
        }
    }

    private final class Receiver extends SimpleChannelInboundHandler<Object> {
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event != WebSocketClientProtocolHandler.ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) return;
            isOpen = true;
            flush();
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Object frame) {
            if (frame instanceof CloseWebSocketFrame close) {
                end(close.statusCode(), close.reasonText());
                return;
            }
            ByteBuf bytes = frame instanceof WebSocketFrame whole ? whole.content() : (ByteBuf) frame;
            if (!isOver && way.isCatalog() && bytes.getUnsignedByte(bytes.readerIndex()) == KICK)
                onServersClose.accept(bytes.getUnsignedShortLE(bytes.readerIndex() + 1));
            listener.receive(ByteBufUtil.getBytes(bytes));
        }

        /** Until the upgrade, a busy server may hang up or refuse. After it, only a broken link is no fault of its stream. */
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (isOpen && !(cause instanceof IOException)) listener.refuse(CloseCode.PROTOCOL, cause.toString());
            cut(false);
        }
    }
}
