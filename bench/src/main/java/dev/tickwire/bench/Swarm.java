package dev.tickwire.bench;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.CloseCode;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each bot a WebSocket, all on one thread, and spreads their commands and pings evenly over time. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes its channel, and the bot reports that.
final class Swarm implements AutoCloseable {
    private static final int TURNS_PER_SECOND = 200;
    private static final int MAX_FRAME_BYTES = 1 << 20;

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final List<Socket> seated = new ArrayList<>();
    private final URI game;
    private final Dialect dialect;
    private final boolean steers;
    private int turn;

    Swarm(URI game, Dialect dialect, boolean steers) {
        this.steers = steers;
        this.game = game;
        this.dialect = dialect;
        loop.scheduleAtFixedRate(this::takeTurn, 0, 1_000_000 / TURNS_PER_SECOND, TimeUnit.MICROSECONDS);
    }

    /** Returns once every bot has been answered. They come a few at a time, as players do. */
    void connect(List<Bot> bots) {
        Queue<CompletableFuture<Void>> underWay = new ArrayDeque<>();
        for (Bot bot : bots) {
            if (underWay.size() == 100) underWay.remove().join();
            underWay.add(connect(bot));
        }
        underWay.forEach(CompletableFuture::join);
    }

    /** Does something on the bots' thread. */
    <T> T call(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, loop).join();
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private CompletableFuture<Void> connect(Bot bot) {
        Socket socket = new Socket(bot);
        WebSocketClientProtocolConfig config = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(game)
                .subprotocol(dialect.subprotocol())
                .maxFramePayloadLength(MAX_FRAME_BYTES)
                .handleCloseFrames(false)
                .build();
        new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(MAX_FRAME_BYTES),
                                        new WebSocketClientProtocolHandler(config),
                                        socket);
                    }
                })
                .connect(game.getHost(), game.getPort())
                .addListener(attempt -> {
                    if (!attempt.isSuccess()) socket.answered.completeExceptionally(attempt.cause());
                });
        return socket.answered;
    }

    private void takeTurn() {
        long nowNanos = System.nanoTime();
        if (steers) sendFromOneGroup(Bot.COMMANDS_PER_SECOND, turn, Bot::nextCommand);
        // Out of step with a bot's commands, or the server would often get both from one read, as it won't from
        // players.
        int pingTurn = turn + TURNS_PER_SECOND / Bot.COMMANDS_PER_SECOND / 4;
        if (dialect.pingHz() > 0) sendFromOneGroup(dialect.pingHz(), pingTurn, bot -> bot.ping(nowNanos));
        turn++;
    }

    private void sendFromOneGroup(int perSecond, int groupsTurn, Function<Bot, byte[]> message) {
        int groups = TURNS_PER_SECOND / perSecond;
        for (int i = groupsTurn % groups; i < seated.size(); i += groups)
            seated.get(i).send(message.apply(seated.get(i).bot));
    }

    private final class Socket extends SimpleChannelInboundHandler<WebSocketFrame> {
        final Bot bot;
        final CompletableFuture<Void> answered = new CompletableFuture<>();
        private @Nullable Channel channel;

        Socket(Bot bot) {
            this.bot = bot;
        }

        void send(byte[] message) {
            requireNonNull(channel).writeAndFlush(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(message)));
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event != WebSocketClientProtocolHandler.ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) return;
            channel = context.channel();
            send(bot.hello());
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
            if (frame instanceof CloseWebSocketFrame close) {
                bot.closed(close.statusCode(), close.reasonText());
                return;
            }
            if (!answered.isDone()) {
                seated.add(this);
                if (dialect.pingHz() > 0) send(bot.ping(System.nanoTime()));
                answered.complete(null);
            }
            bot.receive(frame.content(), System.nanoTime());
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            bot.closed(CloseCode.LINK_LOST, "its socket ended");
            answered.complete(null);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            bot.closed(CloseCode.LINK_LOST, cause.toString());
            context.close();
        }
    }
}
