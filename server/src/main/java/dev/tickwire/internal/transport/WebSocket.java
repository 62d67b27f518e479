package dev.tickwire.internal.transport;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Departure;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection from its upgrade to its close. Confined to its event loop, apart from the methods that say otherwise. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which is handled in one place.
final class WebSocket extends ByteToMessageDecoder implements FrameReader.Listener {
    /** How long a peer has to take a close frame and hang up. */
    static final Duration CLOSE_GRACE = Duration.ofSeconds(2);

    private static final Logger LOG = LoggerFactory.getLogger(WebSocket.class);

    /** Small, or seconds of stale state would wait in the kernel for a slow reader. */
    private static final int SEND_BUFFER_BYTES = 32 * 1024;

    /** With this much waiting for the kernel, a client's pings are no longer answered one by one. */
    private static final int BACKLOG_BYTES = 8 * 1024;

    /** A busy event loop is no reason to skip a viewer, which costs more than an update, until it is this far behind. */
    private static final int MAX_ON_THEIR_WAY = 3;

    private final SocketChannel channel;
    private final Deadlines deadlines;
    private final long acceptedNanos;
    private final FrameReader reader = new FrameReader(this);
    private final Pings pings;

    /** Null once this side has ended, after which input is thrown away. */
    private @Nullable Session session;

    private boolean greeted;
    private long heardNanos;
    private byte @Nullable [] owedPong;
    private boolean pongsToFlush;
    private int unflushed;

    /** The messages that the game's thread has sent, and that this loop has yet to write. */
    private final AtomicInteger onTheirWay = new AtomicInteger();

    /** The writes of which the kernel has not taken all. */
    private final AtomicInteger heldUp = new AtomicInteger();

    WebSocket(SocketChannel channel, Deadlines deadlines, long acceptedNanos) {
        this.channel = channel;
        this.deadlines = deadlines;
        this.acceptedNanos = acceptedNanos;
        this.pings = new Pings(deadlines.silence(), acceptedNanos);
    }

    void open(Router router, Request request) {
        channel.config()
                .setSendBufferSize(SEND_BUFFER_BYTES)
                .setWriteBufferWaterMark(new WriteBufferWaterMark(BACKLOG_BYTES / 2, BACKLOG_BYTES));
        try {
            session = router.open(request, new SocketLink(this));
        } catch (ProtocolException refusal) {
            sendClose(refusal.code(), refusal.reason());
        }
    }

    /** Any thread. */
    EventLoop loop() {
        return channel.eventLoop();
    }

    /** Any thread. Tells whether the kernel has taken all that was written, and the peer is keeping up with pings. */
    boolean hasRoom() {
        return heldUp.get() == 0 && onTheirWay.get() <= MAX_ON_THEIR_WAY && !pings.isOverdue();
    }

    /** Any thread. Says that a call to {@link #deliver} will follow. */
    void announce() {
        onTheirWay.incrementAndGet();
    }

    /** Any thread. */
    Duration rtt() {
        return pings.rtt();
    }

    boolean hasEnded() {
        return session == null;
    }

    /** Sends a message. A failure closes this socket, whose stream would have a gap, and spares the rest of the batch. */
    void deliver(byte[] bytes, int offset, int length) {
        try {
            if (!hasEnded()) write(bytes, offset, length);
        } catch (RuntimeException | OutOfMemoryError failure) {
            LOG.error("Could not write to {}", channel.remoteAddress(), failure);
            channel.close();
        }
    }

    private void write(byte[] bytes, int offset, int length) {
        ByteBuf out = channel.alloc().directBuffer(Frames.MAX_HEADER_BYTES + length + Frames.PING_BYTES);
        Frames.header(out, Frames.BINARY, length).writeBytes(bytes, offset, length);
        // A ping that rides with a message costs no system call of its own.
        long nowNanos = System.nanoTime();
        if (pings.isDue(nowNanos)) Frames.ping(out, pings.send(nowNanos));
        channel.write(out, channel.voidPromise());

        // A loop that has fallen behind catches up by making one system call for several of a socket's messages.
        if (onTheirWay.decrementAndGet() > 0 && ++unflushed <= MAX_ON_THEIR_WAY) return;
        unflushed = 0;
        channel.flush();
        boolean nothingWaits = channel.bytesBeforeUnwritable() >= BACKLOG_BYTES;
        if (nothingWaits) return;
        heldUp.incrementAndGet();
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(done -> heldUp.decrementAndGet());
    }

    void checkClocks(long nowNanos) {
        if (hasEnded()) return;
        if (!greeted) {
            if (nowNanos - acceptedNanos < deadlines.hello().toNanos()) return;
            close(
                    CloseCode.HELLO_LATE,
                    "no hello within %d ms of connecting"
                            .formatted(deadlines.hello().toMillis()));
        } else if (nowNanos - heardNanos >= deadlines.silence().toNanos()) {
            close(
                    CloseCode.SILENT,
                    "nothing heard for %d ms, not even a pong"
                            .formatted(deadlines.silence().toMillis()));
        } else {
            pings.checkOverdue(nowNanos);
            boolean foundNoRide = pings.isDue(nowNanos - Sweep.PERIOD_NANOS);
            if (foundNoRide) {
                ByteBuf ping = Frames.ping(channel.alloc().ioBuffer(Frames.PING_BYTES), pings.send(nowNanos));
                channel.writeAndFlush(ping, channel.voidPromise());
            }
        }
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        heardNanos = System.nanoTime();
        try {
            if (!hasEnded()) reader.read(in);
        } catch (ProtocolException fault) {
            close(fault.code(), fault.reason(), Departure.Reason.EXPELLED);
        }
        if (hasEnded()) in.skipBytes(in.readableBytes());
    }

    @Override
    public int maxMessageBytes() {
        return requireNonNull(session).maxMessageBytes();
    }

    @Override
    public void onMessage(byte[] message) {
        greeted = true;
        requireNonNull(session).onMessage(message);
    }

    @Override
    public void onPing(byte[] payload) {
        owedPong = payload;
        payPong();
    }

    @Override
    public void onPong(byte[] payload) {
        pings.answer(payload, heardNanos);
    }

    @Override
    public void onClose(int code) {
        // A page that navigates away sends 1001, and a script's bare close() sends no code.
        boolean onPurpose = code == CloseCode.NORMAL || code == CloseCode.SERVER_STOPPING || code == Frames.NO_CODE;
        close(code, "", onPurpose ? Departure.Reason.LEFT : Departure.Reason.DROPPED);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        flushPongs();
        super.channelReadComplete(context);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        payPong();
        flushPongs();
    }

    private void payPong() {
        byte[] payload = owedPong;
        if (payload == null || hasEnded() || !channel.isWritable()) return;
        owedPong = null;
        channel.write(Frames.pong(channel.alloc(), payload), channel.voidPromise());
        pongsToFlush = true;
    }

    private void flushPongs() {
        if (!pongsToFlush) return;
        pongsToFlush = false;
        channel.flush();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) throws Exception {
        if (event == Transport.Signal.STOPPING) close(CloseCode.SERVER_STOPPING, "the server is stopping");
        else super.userEventTriggered(context, event);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        end(Departure.Reason.DROPPED);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException) {
            LOG.debug("The link to {} broke", channel.remoteAddress(), cause);
            channel.close();
        } else {
            LOG.error("The connection from {} failed", channel.remoteAddress(), cause);
            close(CloseCode.SERVER_FAULT, "the server failed; its log has the cause");
        }
    }

    void close(int code, String reason) {
        close(code, reason, Departure.Reason.DROPPED);
    }

    private void close(int code, String reason, Departure.Reason departure) {
        if (hasEnded()) return;
        end(departure);
        sendClose(code, reason);
    }

    private void end(Departure.Reason departure) {
        Session ending = session;
        session = null;
        if (ending != null) ending.onEnd(departure);
    }

    // Only the output is shut. To close with input unread would reset the connection, and the peer could lose the code.
    private void sendClose(int code, String reason) {
        LOG.debug("Closing {} with {}", channel.remoteAddress(), code);
        channel.writeAndFlush(Frames.close(channel.alloc(), code, reason))
                .addListener(sent -> channel.shutdownOutput());
        Future<?> giveUp = loop().schedule(() -> channel.close(), CLOSE_GRACE.toNanos(), TimeUnit.NANOSECONDS);
        channel.closeFuture().addListener(closed -> giveUp.cancel(false));
    }
}
