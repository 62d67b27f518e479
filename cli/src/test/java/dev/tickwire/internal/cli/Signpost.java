package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.catalog.Message;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** A node that seats nobody, and sends every client on to another. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Signpost implements AutoCloseable {
    final String url;

    /** The subprotocols of each upgrade. */
    final List<String> offers = new CopyOnWriteArrayList<>();

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final String node;

    Signpost(String gameUrl) {
        int name = gameUrl.lastIndexOf('/');
        node = gameUrl.substring(0, name);
        Channel listening = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(0), new Visit());
                    }
                })
                .bind("127.0.0.1", 0)
                .syncUninterruptibly()
                .channel();
        url = "http://127.0.0.1:" + ((InetSocketAddress) listening.localAddress()).getPort() + gameUrl.substring(name);
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
    }

    private final class Visit extends SimpleChannelInboundHandler<Object> {
        private boolean isCatalog;

        @Override
        protected void channelRead0(ChannelHandlerContext context, Object message) {
            if (message instanceof FullHttpRequest request) {
                answer(context.channel(), request);
            } else if (message instanceof BinaryWebSocketFrame) {
                byte[] kick = new Message.Kick(CloseCode.MOVED, node).toBytes();
                if (isCatalog) context.write(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(kick)));
                context.writeAndFlush(new CloseWebSocketFrame(CloseCode.MOVED, node));
            } else {
                context.close();
            }
        }

        private void answer(Channel channel, FullHttpRequest request) {
            String offer = request.headers().get("Sec-WebSocket-Protocol");
            if (offer == null) {
                FullHttpResponse found =
                        new DefaultFullHttpResponse(request.protocolVersion(), HttpResponseStatus.FOUND);
                found.headers().set("Location", node + request.uri());
                channel.writeAndFlush(found).addListener(ChannelFutureListener.CLOSE);
                return;
            }
            offers.add(offer.replace(" ", ""));
            isCatalog = offer.startsWith(Message.SUBPROTOCOL);
            new WebSocketServerHandshaker13("/", "*", false, 1 << 16).handshake(channel, request);
        }
    }
}
