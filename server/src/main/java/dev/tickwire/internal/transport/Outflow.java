package dev.tickwire.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.unix.Socket;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** How far an instance's messages to one socket have got, which decides whether it is sent another. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Outflow {
    /** Small, or seconds of stale state would wait in the kernel for a slow reader. */
    private static final int SEND_BUFFER_BYTES = 32 * 1024;

    /** With this much waiting for the kernel, a client's pings are no longer answered one by one. */
    private static final int BACKLOG_BYTES = 8 * 1024;

    /** A busy event loop is no reason to skip a viewer, which costs more than an update, until it is this far behind. */
    private static final int MAX_ON_THEIR_WAY = 3;

    private static final AtomicIntegerFieldUpdater<Outflow> ON_THEIR_WAY =
            AtomicIntegerFieldUpdater.newUpdater(Outflow.class, "onTheirWay");

    private final SocketChannel channel;

    /** Null except on epoll with no TLS. */
    private final @Nullable Socket socket;

    /** Whether Netty may hold bytes that it has not written, as it may the answer to an upgrade. */
    private boolean mayHaveQueued = true;

    private int unflushed;

    /** The messages that the game's thread has sent, and that the loop has yet to write. */
    private volatile int onTheirWay;

    /** The writes of which the kernel has not taken all. Only the loop changes it. */
    private volatile int heldUp;

    Outflow(SocketChannel channel) {
        this.channel = channel;
        boolean isPlain = channel.pipeline().get(SslHandler.class) == null;
        socket =
                isPlain && channel instanceof EpollSocketChannel epoll && epoll.fd() instanceof Socket own ? own : null;
        channel.config()
                .setSendBufferSize(SEND_BUFFER_BYTES)
                .setWriteBufferWaterMark(new WriteBufferWaterMark(BACKLOG_BYTES / 2, BACKLOG_BYTES));
    }

    /** Any thread. Tells whether the kernel has taken all that was written, and the loop is keeping up. */
    boolean hasRoom() {
        return heldUp == 0 && onTheirWay <= MAX_ON_THEIR_WAY;
    }

    /** Any thread. Says that a call to {@link #write} will follow. */
    void announce() {
        ON_THEIR_WAY.incrementAndGet(this);
    }

    boolean expectsWrite() {
        return onTheirWay > 0;
    }

    /**
     * Writes a message that was announced, on the loop, and keeps nothing of its buffer. With nothing ahead of it, it goes
     * straight to the kernel: a write through Netty's pipeline touches a dozen objects, all of them out of the cache.
     */
    @SuppressWarnings("NonAtomicVolatileUpdate")
    void write(ByteBuf framed) throws IOException {
        boolean hasMore = ON_THEIR_WAY.decrementAndGet(this) > 0;
        if (mayHaveQueued) mayHaveQueued = hasQueued();
        // The loop alone closes the socket, so its number can't have gone to another while it says that it is open.
        if (!hasMore && !mayHaveQueued && socket != null && socket.isOpen()) {
            ByteBuffer bytes = framed.internalNioBuffer(0, framed.writerIndex());
            framed.skipBytes(socket.send(bytes, bytes.position(), bytes.limit()));
            if (!framed.isReadable()) return;
        }
        queue(channel.alloc().directBuffer(framed.readableBytes()).writeBytes(framed));
        // A loop that has fallen behind catches up by making one system call for several of a socket's messages.
        if (hasMore && ++unflushed <= MAX_ON_THEIR_WAY) return;
        unflushed = 0;
        channel.flush();
        if (!hasQueued()) return;
        heldUp++;
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(done -> heldUp--);
    }

    /** Hands bytes to Netty, for the next flush. Every other write before the close comes this way, so that none is overtaken. */
    void queue(ByteBuf bytes) {
        mayHaveQueued = true;
        channel.write(bytes, channel.voidPromise());
    }

    void queueAndFlush(ByteBuf bytes) {
        queue(bytes);
        channel.flush();
    }

    private boolean hasQueued() {
        return channel.bytesBeforeUnwritable() < BACKLOG_BYTES;
    }
}
