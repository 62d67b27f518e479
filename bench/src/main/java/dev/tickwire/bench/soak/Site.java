package dev.tickwire.bench.soak;

import dev.tickwire.internal.client.Timers;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The server's ports on loopback, and the one event loop from which all bots reach them. */
record Site(EventLoop loop, int port, int tcpPort) implements Timers {
    /** Small, so that a stall soon backs up into the server. */
    private static final int RECEIVE_BUFFER_BYTES = 16 * 1024;

    String url(Way way) {
        return way == Way.TCP
                ? "tcp://%s:%d".formatted(SoakServer.HOST, tcpPort)
                : "ws://%s:%d/%s".formatted(SoakServer.HOST, port, Orbit.NAME);
    }

    /** A channel that fails to connect is closed. */
    Channel connect(Way way, Consumer<ChannelPipeline> equip) {
        return new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        equip.accept(channel.pipeline());
                    }
                })
                .connect(SoakServer.HOST, way == Way.TCP ? tcpPort : port)
                .channel();
    }

    @Override
    public long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    @Override
    public Alarm after(long millis, Runnable task) {
        Future<?> scheduled = loop.schedule(task, millis, TimeUnit.MILLISECONDS);
        return () -> scheduled.cancel(false);
    }
}
