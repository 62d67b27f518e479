package dev.tickwire.internal.cli;

import dev.tickwire.internal.client.Link;
import dev.tickwire.internal.client.TcpAddress;
import dev.tickwire.internal.client.Timers;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.net.URI;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The event loops that carry bots, one for each processor. The JDK's sockets, which the Java client uses, hand every message
 * from thread to thread, and with a thousand bots that would cost more than the server does.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a task.
final class Loops implements AutoCloseable {
    private static final long CLOSING_SECONDS = 5;

    private final EventLoopGroup group = new MultiThreadIoEventLoopGroup(
            Runtime.getRuntime().availableProcessors(),
            new DefaultThreadFactory("tickwire-bots", true),
            NioIoHandler.newFactory());
    private final ChannelGroup channels = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
    private @Nullable SslContext tls;

    /** One of them, as a client's sockets and timers. Its links may be used only on its own thread. */
    final class Loop implements Link.Opener, Timers {
        private final EventLoop thread = group.next();

        @Override
        public Link open(Link.Request request, Link.Listener listener) {
            URI uri = URI.create(request.address() + request.query());
            BotLink link = request.address() instanceof TcpAddress
                    ? new BotLink.OverTcp(request, listener)
                    : new BotLink.OverWebSocket(request, listener, uri);
            // A link may not call its listener from within this call, as a failure to connect could.
            thread.execute(() -> connect(link, uri));
            return link;
        }

        @Override
        public long millis() {
            return Math.floorDiv(System.nanoTime(), 1_000_000);
        }

        @Override
        public Alarm after(long millis, Runnable task) {
            Future<?> due = thread.schedule(task, millis, TimeUnit.MILLISECONDS);
            return () -> due.cancel(false);
        }

        void at(long nanos, Runnable task) {
            thread.schedule(task, nanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        private void connect(BotLink link, URI uri) {
            boolean hasTls = uri.getScheme().equals("wss");
            int port = uri.getPort() >= 0 ? uri.getPort() : hasTls ? 443 : 80;
            ChannelFuture connecting = new Bootstrap()
                    .group(thread)
                    .channel(NioSocketChannel.class)
                    .option(ChannelOption.TCP_NODELAY, true)
                    .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0) // The client has its own deadline.
                    .handler(new ChannelInitializer<SocketChannel>() {
                        @Override
                        protected void initChannel(SocketChannel channel) throws SSLException {
                            channels.add(channel);
                            if (hasTls)
                                channel.pipeline().addLast(tls().newHandler(channel.alloc(), uri.getHost(), port));
                            link.attach(channel);
                        }
                    })
                    .connect(uri.getHost(), port);
            connecting.addListener(done -> {
                if (!done.isSuccess()) link.lose(done.cause());
            });
        }
    }

    Loop next() {
        return new Loop();
    }

    /** Waits a while for the server to answer the closes that were sent. */
    @Override
    public void close() {
        channels.newCloseFuture().awaitUninterruptibly(CLOSING_SECONDS, TimeUnit.SECONDS);
        group.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly(1, TimeUnit.SECONDS);
    }

    private synchronized SslContext tls() throws SSLException {
        if (tls == null)
            tls = SslContextBuilder.forClient()
                    .endpointIdentificationAlgorithm("HTTPS")
                    .build();
        return tls;
    }
}
