package dev.tickwire.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.SocketChannel;
import java.util.concurrent.atomic.AtomicInteger;

/** How far an instance's messages to one socket have got, which decides whether it is sent another. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel.
final class Outflow {
    /** Small, or seconds of stale state would wait in the kernel for a slow reader. */
    private static final int SEND_BUFFER_BYTES = 32 * 1024;

    /** With this much waiting for the kernel, a client's pings are no longer answered one by one. */
    private static final int BACKLOG_BYTES = 8 * 1024;

    /** A busy event loop is no reason to skip a viewer, which costs more than an update, until it is this far behind. */
    private static final int MAX_ON_THEIR_WAY = 3;

    private final SocketChannel channel;
    private int unflushed;

    /** The messages that the game's thread has sent, and that the loop has yet to write. */
    private final AtomicInteger onTheirWay = new AtomicInteger();

    /** The writes of which the kernel has not taken all. */
    private final AtomicInteger heldUp = new AtomicInteger();

    Outflow(SocketChannel channel) {
        this.channel = channel;
        channel.config()
                .setSendBufferSize(SEND_BUFFER_BYTES)
                .setWriteBufferWaterMark(new WriteBufferWaterMark(BACKLOG_BYTES / 2, BACKLOG_BYTES));
    }

    /** Any thread. Tells whether the kernel has taken all that was written, and the loop is keeping up. */
    boolean hasRoom() {
        return heldUp.get() == 0 && onTheirWay.get() <= MAX_ON_THEIR_WAY;
    }

    /** Any thread. Says that a call to {@link #write} will follow. */
    void announce() {
        onTheirWay.incrementAndGet();
    }

    boolean expectsWrite() {
        return onTheirWay.get() > 0;
    }

    /** Writes a message that was announced, on the loop. */
    void write(ByteBuf framed) {
        channel.write(framed, channel.voidPromise());

        // A loop that has fallen behind catches up by making one system call for several of a socket's messages.
        if (onTheirWay.decrementAndGet() > 0 && ++unflushed <= MAX_ON_THEIR_WAY) return;
        unflushed = 0;
        channel.flush();
        boolean nothingWaits = channel.bytesBeforeUnwritable() >= BACKLOG_BYTES;
        if (nothingWaits) return;
        heldUp.incrementAndGet();
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(done -> heldUp.decrementAndGet());
    }
}
