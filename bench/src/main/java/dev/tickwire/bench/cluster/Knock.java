package dev.tickwire.bench.cluster;

import dev.tickwire.internal.wire.CloseCode;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One WebSocket to one node, on the packed wire. It says its hello, and if it is seated, leaves at its first update. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes its channel, and that is reported.
final class Knock extends SimpleChannelInboundHandler<WebSocketFrame> {
    private static final int PATIENCE_SECONDS = 10;
    private static final int MAX_RESPONSE_BYTES = 8192;

    /** @param code what it was closed with, if it was not seated */
    record Answer(boolean isSeated, int code, String reason, long nanos) {}

    private final byte[] hello;
    private final CompletableFuture<Answer> ended = new CompletableFuture<>();
    private @Nullable Answer answer;
    private boolean isWelcomed;

    private Knock(byte[] hello) {
        this.hello = hello;
    }

    /** Completes on the loop: for one that was seated, when the server has let it go. */
    static CompletableFuture<Answer> at(URI game, String subprotocols, byte[] hello, EventLoopGroup loop) {
        Knock knock = new Knock(hello);
        WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(game)
                .subprotocol(subprotocols)
                .handleCloseFrames(false)
                .generateOriginHeader(false)
                .build();
        new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        new ReadTimeoutHandler(PATIENCE_SECONDS),
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(MAX_RESPONSE_BYTES),
                                        new WebSocketClientProtocolHandler(config),
                                        knock);
                    }
                })
                .connect(game.getHost(), game.getPort())
                .addListener(attempt -> {
                    if (!attempt.isSuccess()) knock.end(CloseCode.LINK_LOST, String.valueOf(attempt.cause()));
                });
        return knock.ended;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == WebSocketClientProtocolHandler.ClientHandshakeStateEvent.HANDSHAKE_COMPLETE)
            context.writeAndFlush(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(hello)));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame instanceof CloseWebSocketFrame close) {
            context.close();
            end(close.statusCode(), close.reasonText());
        } else if (!isWelcomed) {
            isWelcomed = true;
        } else if (answer == null) {
            answer = new Answer(true, CloseCode.NORMAL, "", System.nanoTime());
            context.writeAndFlush(new CloseWebSocketFrame(CloseCode.NORMAL, ""));
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end(CloseCode.LINK_LOST, "its socket ended");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        end(CloseCode.LINK_LOST, cause.toString());
        context.close();
    }

    private void end(int code, String reason) {
        ended.complete(answer != null ? answer : new Answer(false, code, reason, System.nanoTime()));
    }
}
