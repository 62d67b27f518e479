package dev.tickwire.internal.transport;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.guard.Quota;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Message;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection that carries one session's messages, in a subclass's framing. Confined to its event loop, apart from the
 * methods that say otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which is handled in one place.
abstract class MessageSocket extends ByteToMessageDecoder implements Peer {
    /** How long a peer has to take a close and hang up. */
    static final Duration CLOSE_GRACE = Duration.ofSeconds(2);

    private static final Logger LOG = LoggerFactory.getLogger(MessageSocket.class);

    /** Enough for a message's header, and for a pong and a ping behind it. */
    private static final int SPARE_BYTES = 64;

    final SocketChannel channel;
    final Outflow outflow;
    private final Wire wire;
    private final Berths.Berth berth;
    private final PingBudget pingBudget;
    private final Vigil vigil;
    private final Link link = new SocketLink(this);

    /** Null once this side has ended, after which input is thrown away. */
    private @Nullable Session session;

    private boolean welcomed;
    private @Nullable Supplier<byte[]> owedPong;

    MessageSocket(
            SocketChannel channel, Berths.Berth berth, Wire wire, TransportSettings settings, long acceptedNanos) {
        this.channel = channel;
        this.wire = wire;
        this.berth = berth;
        this.pingBudget = new PingBudget(settings.limits().pingsPerSecond(), acceptedNanos);
        this.outflow = new Outflow(channel);
        this.vigil = new Vigil(settings.deadlines(), wire, acceptedNanos);
    }

    /** Consumes one frame if all of it is there. It throws a {@link ProtocolException} to close the socket. */
    abstract void read(ByteBuf in);

    /** Appends a message, with its header. */
    abstract void frame(ByteBuf out, byte[] bytes, int offset, int length);

    /** Appends whatever the framing ends with. */
    abstract void frameClose(ByteBuf out, int code, String reason);

    /** Any thread. */
    abstract Duration rtt();

    /** Sees each message of the instance's as it goes out, and may append to it. */
    abstract void afterMessage(ByteBuf out, byte[] bytes, int offset);

    /** Runs at each sweep, from admission on. */
    void keepUp(long nowNanos) {}

    /** Any thread. Tells whether the peer is keeping up with what it is sent. */
    boolean hasRoom() {
        return outflow.hasRoom();
    }

    final void open(Function<Peer, Session> opener) {
        try {
            OverLimit full = berth.refusal();
            if (full != null) throw full;
            session = opener.apply(this);
        } catch (ProtocolException refusal) {
            count(refusal);
            sendClose(refusal.code(), refusal.reason(), true);
        }
    }

    final boolean hasEnded() {
        return session == null;
    }

    @Override
    public final Wire wire() {
        return wire;
    }

    @Override
    public final InetAddress address() {
        return berth.address();
    }

    @Override
    public final Quota quota() {
        return berth.quota();
    }

    @Override
    public final Link link() {
        return link;
    }

    @Override
    public final void later(Runnable task) {
        try {
            channel.eventLoop().execute(() -> {
                try {
                    // Netty tells of a close in a task of its own, which may be behind this one.
                    if (!hasEnded() && channel.isActive()) task.run();
                } catch (ProtocolException fault) {
                    close(fault);
                } catch (RuntimeException failure) {
                    channel.pipeline().fireExceptionCaught(failure);
                }
            });
        } catch (RejectedExecutionException e) {
            LOG.debug("A task outlasted the server, whose sockets are closed", e);
        }
    }

    @Override
    public final void noteAdmitted() {
        berth.noteSeated();
        vigil.noteAdmitted(System.nanoTime());
    }

    // The way in.

    @Override
    protected final void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        if (wire == Wire.PACKED) vigil.noteSignOfLife(System.nanoTime());
        try {
            if (!hasEnded()) read(in);
        } catch (ProtocolException fault) {
            close(fault);
        }
        if (hasEnded()) in.skipBytes(in.readableBytes());
    }

    public final int maxMessageBytes() {
        return requireNonNull(session).maxMessageBytes();
    }

    public final void onMessage(byte[] message) {
        vigil.noteMessage();
        requireNonNull(session).onMessage(message);
    }

    public final void onIdleFrame() {
        pingBudget.spend(System.nanoTime());
    }

    @Override
    public final void notePing(Supplier<byte[]> pong) {
        long nowNanos = System.nanoTime();
        pingBudget.spend(nowNanos);
        vigil.noteSignOfLife(nowNanos);
        owedPong = pong;
    }

    // The way out.

    /**
     * Sends a message. A failure closes this socket, whose stream would have a gap, and spares the rest of the batch.
     *
     * @param scratch a direct buffer in which to frame it, if it fits
     */
    final void deliver(byte[] bytes, int offset, int length, ByteBuf scratch) {
        if (hasEnded()) return;
        try {
            int mostBytes = length + SPARE_BYTES;
            ByteBuf out = mostBytes <= scratch.capacity()
                    ? scratch.clear().retain()
                    : channel.alloc().directBuffer(mostBytes);
            try {
                frame(out, bytes, offset, length);
                welcomed = true;
                afterMessage(out, bytes, offset);
                outflow.write(withOwedPong(out));
            } finally {
                out.release();
            }
        } catch (IOException broken) {
            channel.pipeline().fireExceptionCaught(broken);
        } catch (RuntimeException | OutOfMemoryError failure) {
            FaultLog.ours("Could not write to " + channel.remoteAddress(), failure);
            channel.close();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        payPongAlone();
        super.channelReadComplete(context);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        payPongAlone();
    }

    /** A pong that can ride with a message already on its way costs no system call of its own. */
    private void payPongAlone() {
        if (owedPong == null || !welcomed || hasEnded() || outflow.expectsWrite() || !channel.isWritable()) return;
        outflow.queueAndFlush(withOwedPong(channel.alloc().directBuffer(SPARE_BYTES)));
    }

    private ByteBuf withOwedPong(ByteBuf out) {
        if (owedPong == null) return out;
        byte[] pong = owedPong.get();
        owedPong = null;
        frame(out, pong, 0, pong.length);
        return out;
    }

    // The ways to end.

    final void checkClocks(long nowNanos) {
        if (hasEnded()) return;
        ProtocolException overdue = vigil.overdue(nowNanos);
        if (overdue != null) close(overdue);
        else if (vigil.isAdmitted()) keepUp(nowNanos);
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) throws Exception {
        if (event == Transport.Signal.STOPPING) close(CloseCode.SERVER_STOPPING, "the server is stopping");
        else super.userEventTriggered(context, event);
    }

    @Override
    public final void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        end(Parting.LINK_LOST);
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (FaultLog.onChannel(channel, cause)) channel.close();
        else close(CloseCode.SERVER_FAULT, "the server failed; its log has the cause");
    }

    private void close(ProtocolException fault) {
        count(fault);
        close(fault.code(), fault.reason());
    }

    /** Counts the limit that a fault is on account of, if any. The wires' readers know theirs only as a size. */
    final void count(ProtocolException fault) {
        if (fault instanceof OverLimit over) berth.noteLimit(over.limit);
        else if (fault.code() == CloseCode.TOO_BIG)
            berth.noteLimit(vigil.isGreeted() ? Limit.MESSAGE_BYTES : Limit.HELLO_BYTES);
    }

    final void close(int code, String reason) {
        if (end(Parting.byServer(code))) sendClose(code, reason, true);
    }

    @Override
    public final void closeWithoutKick(int code, String reason, Parting parting) {
        if (end(parting)) sendClose(code, reason, false);
    }

    /** Returns false if the session had ended before. */
    private boolean end(Parting parting) {
        Session ending = session;
        if (ending == null) return false;
        session = null;
        ending.onEnd(parting);
        return true;
    }

    // Only the output is shut. To close with input unread would reset the connection, and the peer could lose the code.
    private void sendClose(int code, String reason, boolean mayKick) {
        LOG.debug("Closing {} with {}", channel.remoteAddress(), code);
        ByteBuf out = channel.alloc().ioBuffer();
        if (mayKick && wire == Wire.CATALOG) {
            byte[] kick = new Message.Kick(code, reason).toBytes();
            frame(out, kick, 0, kick.length);
        }
        frameClose(out, code, reason);
        ChannelFuture sent = channel.writeAndFlush(out);
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        sent.addListener(
                done -> (tls == null ? sent : tls.closeOutbound()).addListener(told -> channel.shutdownOutput()));
        Future<?> giveUp =
                channel.eventLoop().schedule(() -> channel.close(), CLOSE_GRACE.toNanos(), TimeUnit.NANOSECONDS);
        channel.closeFuture().addListener(closed -> giveUp.cancel(false));
    }
}
