package dev.tickwire.internal.transport;

import static java.util.Objects.requireNonNull;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** A listening socket, the connections that it has accepted, and their event loops. */
public final class Transport {
    private final Io io = Io.best();
    private final EventLoopGroup loops;
    private final ChannelGroup connections = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, true);
    private final Channel listener;

    /**
     * Returns once it listens.
     *
     * @param blockingPool where files are read
     */
    public Transport(InetSocketAddress address, Deadlines deadlines, Router router, Executor blockingPool)
            throws IOException {
        loops = new MultiThreadIoEventLoopGroup(
                Runtime.getRuntime().availableProcessors(), new DefaultThreadFactory("tickwire-io"), io.handlers());
        Map<EventExecutor, Sweep> sweeps = new HashMap<>();
        for (EventExecutor loop : loops) sweeps.put(loop, new Sweep(loop));
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(io.listener())
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        Sweep sweep = requireNonNull(sweeps.get(channel.eventLoop()));
                        HttpConnection http = new HttpConnection(channel, deadlines, router, sweep, blockingPool);
                        channel.pipeline().addLast(HttpConnection.codec(), http);
                        connections.add(channel);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stopLoops();
            throw new IOException(bound.cause().getMessage(), bound.cause());
        }
        listener = bound.channel();
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    /** Returns {@code epoll}, {@code kqueue} or {@code nio}. */
    public String ioName() {
        return io.name().toLowerCase(Locale.ROOT);
    }

    public void stopListening() {
        listener.close().awaitUninterruptibly();
    }

    /** Closes every WebSocket that is still open with 1001, gives peers a moment to hear it, and ends the threads. */
    public void close() {
        for (Channel channel : connections) channel.pipeline().fireUserEventTriggered(Signal.STOPPING);
        connections.newCloseFuture().awaitUninterruptibly(WebSocket.CLOSE_GRACE.toMillis());
        connections.close().awaitUninterruptibly();
        stopLoops();
    }

    private void stopLoops() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    /** What a connection is told through its pipeline. */
    enum Signal {
        STOPPING
    }
}
