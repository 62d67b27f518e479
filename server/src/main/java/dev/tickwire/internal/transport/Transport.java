package dev.tickwire.internal.transport;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Listening sockets, the connections that they have accepted, and their event loops. */
public final class Transport {
    private final Io io = Io.best();
    private final TransportSettings settings;
    private final Executor blockingPool;
    private final Berths berths;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final EventLoopGroup loops;
    private final Map<EventExecutor, Sweep> sweeps = new HashMap<>();
    private final ChannelGroup listeners = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
    private final ChannelGroup connections = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, true);

    /** @param blockingPool where files are read, and TLS handshakes are worked out */
    public Transport(TransportSettings settings, LimitListener listener, Executor blockingPool) {
        this.settings = settings;
        this.blockingPool = blockingPool;
        berths = new Berths(settings.limits(), settings.proxies(), listener);
        ThreadFactory named = new DefaultThreadFactory("tickwire-io");
        ThreadFactory noted = task -> {
            Thread thread = named.newThread(task);
            threads.add(thread);
            return thread;
        };
        loops = new MultiThreadIoEventLoopGroup(Runtime.getRuntime().availableProcessors(), noted, io.handlers());
        for (EventExecutor loop : loops) sweeps.put(loop, new Sweep(loop));
    }

    private interface Accepter {
        void accept(SocketChannel channel, Berths.Berth berth, Sweep sweep);
    }

    /** Serves HTTP and WebSockets, and returns the port once it listens. */
    public int listenForHttp(InetSocketAddress address, Router router) throws IOException {
        return listenForHttp(address, router, berths, settings.tls());
    }

    /** Does the same with room of its own, so that it can be reached while the others are flooded. On loopback it has no TLS. */
    public int listenForOperators(InetSocketAddress address, Router router) throws IOException {
        Berths apart = new Berths(ConnectionLimits.USUAL, settings.proxies(), (limit, peer) -> {});
        return listenForHttp(address, router, apart, address.getAddress().isLoopbackAddress() ? null : settings.tls());
    }

    private int listenForHttp(InetSocketAddress address, Router router, Berths room, @Nullable Tls tls)
            throws IOException {
        return listen(
                address,
                room,
                tls,
                (channel, berth, sweep) -> channel.pipeline()
                        .addLast(
                                HttpConnection.codec(),
                                new HttpConnection(channel, berth, settings, router, sweep, blockingPool)));
    }

    /** Serves the catalog wire's own framing, and returns the port once it listens. */
    public int listenForTcp(InetSocketAddress address, Function<Peer, Session> opener) throws IOException {
        return listen(address, berths, settings.tls(), (channel, berth, sweep) -> {
            TcpSocket socket = new TcpSocket(channel, berth, settings, System.nanoTime());
            channel.pipeline().addLast(socket);
            socket.sendPreamble();
            socket.open(opener);
            sweep.add(socket);
        });
    }

    private int listen(InetSocketAddress address, Berths room, @Nullable Tls tls, Accepter accepter)
            throws IOException {
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(io.listener())
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        takeOn(channel, room, tls, accepter);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) throw new IOException(bound.cause().getMessage(), bound.cause());
        listeners.add(bound.channel());
        return ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows a close.
    private void takeOn(SocketChannel channel, Berths room, @Nullable Tls tls, Accepter accepter) {
        // A peer that has reset the connection already may have left no address.
        InetSocketAddress peer = channel.remoteAddress();
        Berths.Berth berth = peer == null ? null : room.take(peer.getAddress());
        if (berth == null) {
            channel.close();
            return;
        }
        channel.closeFuture().addListener(closed -> berth.release());
        if (tls != null) channel.pipeline().addLast(tls.newHandler(channel.alloc(), blockingPool));
        accepter.accept(channel, berth, requireNonNull(sweeps.get(channel.eventLoop())));
        connections.add(channel);
    }

    /** Leaves out those that are only being told that there is no room. */
    public int connections() {
        return berths.connections();
    }

    /** Returns the threads of the event loops that have started. */
    public List<Thread> threads() {
        return threads;
    }

    /** Returns {@code epoll}, {@code kqueue} or {@code nio}. */
    public String ioName() {
        return io.name().toLowerCase(Locale.ROOT);
    }

    public void stopListening() {
        listeners.close().awaitUninterruptibly();
    }

    /** Closes every session that is still open with 1001, gives peers a moment to hear it, and ends the threads. */
    public void close() {
        for (Channel channel : connections) channel.pipeline().fireUserEventTriggered(Signal.STOPPING);
        connections.newCloseFuture().awaitUninterruptibly(MessageSocket.CLOSE_GRACE.toMillis());
        connections.close().awaitUninterruptibly();
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    /** What a connection is told through its pipeline. */
    enum Signal {
        STOPPING
    }
}
