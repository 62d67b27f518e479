package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.TcpFraming;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.CompletionHandler;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A link over TCP. The JDK's asynchronous channels share their threads, so a connection costs none. */
final class TcpLink implements Link {
    private static final int READ_BYTES = 16 << 10;

    private final Listener listener;
    private final Duration timeout;
    private final Writes<AsynchronousSocketChannel> writes = new Writes<>();
    private final TcpReader reader = new TcpReader();
    private final ByteBuffer received = ByteBuffer.allocate(READ_BYTES);

    /** Set as soon as there is one, so that a close can free a socket that never connects. */
    private final CompletableFuture<AsynchronousSocketChannel> socket = new CompletableFuture<>();

    private volatile boolean closed;

    private record Handler<V>(Consumer<V> onDone, Consumer<Throwable> onFailure)
            implements CompletionHandler<V, @Nullable Void> {
        @Override
        public void completed(V result, @Nullable Void unused) {
            onDone.accept(result);
        }

        @Override
        public void failed(Throwable failure, @Nullable Void unused) {
            onFailure.accept(failure);
        }
    }

    private TcpLink(Listener listener, Duration timeout) {
        this.listener = listener;
        this.timeout = timeout;
    }

    static Link open(TcpAddress address, byte[] hello, Listener listener, Duration timeout) {
        TcpLink link = new TcpLink(listener, timeout);
        ByteWriter preamble = new ByteWriter();
        preamble.u32(TcpFraming.PREAMBLE);
        link.write(preamble);
        link.send(hello);
        // Looking the host up blocks.
        Threads.POOL.execute(() -> link.connect(address));
        return link;
    }

    @Override
    public void send(byte[] message) {
        ByteWriter framed = new ByteWriter();
        TcpFraming.write(framed, message, message.length);
        write(framed);
    }

    /** Reading goes on until the server closes too. A socket closed with bytes unread could lose what was last sent. */
    @Override
    public void close(int code) {
        closed = true;
        writes.add(channel -> {
            try {
                return CompletableFuture.completedFuture(channel.shutdownOutput());
            } catch (IOException e) {
                return CompletableFuture.failedFuture(e);
            }
        });
        Threads.after(timeout, socket, TcpLink::free);
    }

    @Override
    public void awaitClose() {
        writes.await();
    }

    private void connect(TcpAddress address) {
        try {
            AsynchronousSocketChannel channel = AsynchronousSocketChannel.open();
            socket.complete(channel);
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            Consumer<Void> start = connected -> {
                // A late HELLO could take the seat from a newer link.
                if (closed) {
                    free(channel);
                    return;
                }
                writes.begin(channel);
                read(channel);
            };
            channel.connect(
                    new InetSocketAddress(address.host(), address.port()),
                    null,
                    new Handler<>(start, failure -> lose(NetworkFailures.describe(failure))));
        } catch (IOException | RuntimeException e) {
            lose(NetworkFailures.describe(e));
        }
    }

    private void read(AsynchronousSocketChannel channel) {
        Consumer<Integer> take = count -> {
            if (count < 0) {
                lose("the connection was lost");
                return;
            }
            deliver(received.flip());
            read(channel);
        };
        channel.read(received.clear(), null, new Handler<>(take, failure -> lose(NetworkFailures.describe(failure))));
    }

    private void deliver(ByteBuffer bytes) {
        try {
            while (!closed) {
                byte[] message = reader.next(bytes, listener.maxMessageBytes());
                if (message == null) return;
                listener.receive(message);
            }
        } catch (ProtocolException e) {
            listener.refuse(e.code(), "the server's stream can't be read: " + e.reason());
        }
    }

    private void write(ByteWriter bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes.toBytes());
        writes.add(channel -> writeAll(channel, buffer));
    }

    private static CompletableFuture<AsynchronousSocketChannel> writeAll(
            AsynchronousSocketChannel channel, ByteBuffer bytes) {
        if (!bytes.hasRemaining()) return CompletableFuture.completedFuture(channel);
        CompletableFuture<Integer> some = new CompletableFuture<>();
        channel.write(bytes, null, new Handler<>(some::complete, some::completeExceptionally));
        return some.thenCompose(count -> writeAll(channel, bytes));
    }

    private void lose(String reason) {
        listener.end(CloseCode.LINK_LOST, reason);
        if (socket.isDone()) free(socket.join());
    }

    private static void free(AsynchronousSocketChannel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            CallQueue.LOG.log(System.Logger.Level.DEBUG, "A socket failed to close", e);
        }
    }
}
