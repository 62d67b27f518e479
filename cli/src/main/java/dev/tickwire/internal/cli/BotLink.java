package dev.tickwire.internal.cli;

import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.NetworkFailures;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.TcpReader;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A client's link on a Netty channel. Only that channel's event loop may call it. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which ends the link.
abstract sealed class BotLink extends SimpleChannelInboundHandler<Object> implements Link {
    /** How long a server has to answer a close. Hanging up first could lose it, and the seat would then count as dropped. */
    private static final long LINGER_SECONDS = 3;

    final Request request;
    final Listener listener;
    private @Nullable Channel channel;
    private boolean isOpen;
    private boolean isClosed;

    private BotLink(Request request, Listener listener) {
        this.request = request;
        this.listener = listener;
    }

    abstract void addCodecs(ChannelPipeline pipeline);

    abstract Object frame(byte[] message);

    abstract void sayClosed(Channel channel, int code);

    void attach(Channel channel) {
        this.channel = channel;
        addCodecs(channel.pipeline());
        channel.pipeline().addLast(this);
        if (isClosed) channel.close();
    }

    /** The hello goes first. A client sends nothing else until that has been answered. */
    void begin() {
        isOpen = true;
        send(request.hello());
    }

    void lose(Throwable cause) {
        isOpen = false;
        listener.end(
                CloseCode.LINK_LOST,
                (cause instanceof WebSocketClientHandshakeException refusal && refusal.response() != null)
                        ? "the server answered HTTP "
                                + refusal.response().status().code() + ", not as a WebSocket"
                        : NetworkFailures.describe(cause));
    }

    @Override
    public void send(byte[] message) {
        if (channel != null && isOpen) channel.writeAndFlush(frame(message));
    }

    @Override
    public void close(int code) {
        isClosed = true;
        Channel closing = channel;
        if (closing == null) return;
        if (isOpen) sayClosed(closing, code);
        closing.eventLoop().schedule(() -> closing.close(), isOpen ? LINGER_SECONDS : 0, TimeUnit.SECONDS);
        isOpen = false;
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        isOpen = false;
        listener.end(CloseCode.LINK_LOST, "the connection was lost");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        lose(cause);
        context.close();
    }

    static final class OverWebSocket extends BotLink {
        private static final int MAX_HANDSHAKE_BYTES = 64 << 10;

        private final URI uri;

        OverWebSocket(Request request, Listener listener, URI uri) {
            super(request, listener);
            this.uri = uri;
        }

        @Override
        void addCodecs(ChannelPipeline pipeline) {
            WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                    .webSocketUri(uri)
                    .subprotocol(String.join(",", request.subprotocols()))
                    .generateOriginHeader(false)
                    .maxFramePayloadLength(Protocol.MAX_MESSAGE_BYTES)
                    .handleCloseFrames(false)
                    .sendCloseFrame(null)
                    .handshakeTimeoutMillis(Integer.MAX_VALUE)
                    .build();
            pipeline.addLast(
                    new HttpClientCodec(),
                    new HttpObjectAggregator(MAX_HANDSHAKE_BYTES),
                    new WebSocketClientProtocolHandler(config),
                    new WebSocketFrameAggregator(Protocol.MAX_MESSAGE_BYTES));
        }

        @Override
        Object frame(byte[] message) {
            return new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message));
        }

        @Override
        void sayClosed(Channel channel, int code) {
            channel.writeAndFlush(new CloseWebSocketFrame(code == CloseCode.SILENT ? code : CloseCode.NORMAL, ""));
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event == WebSocketClientProtocolHandler.ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) begin();
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Object frame) {
            if (frame instanceof BinaryWebSocketFrame binary) {
                listener.receive(ByteBufUtil.getBytes(binary.content()));
            } else if (frame instanceof CloseWebSocketFrame close) {
                listener.end(close.statusCode() < 0 ? CloseCode.NONE : close.statusCode(), close.reasonText());
                context.close();
            } else {
                listener.refuse(CloseCode.PROTOCOL, "the server sent a text message");
            }
        }
    }

    static final class OverTcp extends BotLink {
        private final TcpReader reader = new TcpReader();

        OverTcp(Request request, Listener listener) {
            super(request, listener);
        }

        @Override
        void addCodecs(ChannelPipeline pipeline) {}

        @Override
        Object frame(byte[] message) {
            ByteWriter framed = new ByteWriter();
            TcpFraming.write(framed, message, message.length);
            return Unpooled.wrappedBuffer(framed.toBytes());
        }

        /** The client has said BYE, or the server KICK, and either way the server hangs up. */
        @Override
        void sayClosed(Channel channel, int code) {}

        @Override
        public void channelActive(ChannelHandlerContext context) {
            context.write(Unpooled.buffer().writeIntLE(TcpFraming.PREAMBLE));
            begin();
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Object chunk) {
            ByteBuffer bytes = ((ByteBuf) chunk).nioBuffer();
            try {
                for (byte[] message; (message = reader.next(bytes, listener.maxMessageBytes())) != null; )
                    listener.receive(message);
            } catch (ProtocolException e) {
                listener.refuse(e.code(), "the server's stream can't be read: " + e.reason());
                context.close();
            }
        }
    }
}
