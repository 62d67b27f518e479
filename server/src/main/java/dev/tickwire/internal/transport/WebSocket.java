package dev.tickwire.internal.transport;

import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.wire.CloseCode;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.SocketChannel;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A connection from its upgrade on: RFC 6455's frames, with its pings, pongs and close. */
final class WebSocket extends MessageSocket implements FrameReader.Listener {
    private final FrameReader reader = new FrameReader(this);
    private final Pings pings;
    private byte @Nullable [] pingToEcho;
    private boolean pongsToFlush;

    WebSocket(SocketChannel channel, Berths.Berth berth, Wire wire, TransportSettings settings, long acceptedNanos) {
        super(channel, berth, wire, settings, acceptedNanos);
        pings = new Pings(wire, settings.deadlines().silence(), acceptedNanos);
    }

    @Override
    void read(ByteBuf in) {
        reader.read(in);
    }

    @Override
    void frame(ByteBuf out, byte[] bytes, int offset, int length) {
        Frames.header(out, Frames.BINARY, length).writeBytes(bytes, offset, length);
    }

    @Override
    void frameClose(ByteBuf out, int code, String reason) {
        Frames.close(out, code, reason);
    }

    /** A ping that rides with a message costs no system call of its own. */
    @Override
    void afterMessage(ByteBuf out, byte[] bytes, int offset) {
        long nowNanos = System.nanoTime();
        if (pings.wantsRide(nowNanos)) Frames.ping(out, pings.send(nowNanos, false));
    }

    /** On the catalog wire, the client's own PINGs show that it is alive and how far behind it is. */
    @Override
    void keepUp(long nowNanos) {
        if (wire() == Wire.CATALOG) return;
        pings.checkOverdue(nowNanos);
        boolean foundNoRide = pings.isDue(nowNanos - Sweep.PERIOD_NANOS);
        if (foundNoRide) {
            ByteBuf ping = Frames.ping(channel.alloc().ioBuffer(Frames.PING_BYTES), pings.send(nowNanos, true));
            outflow.queueAndFlush(ping);
        }
    }

    @Override
    boolean hasRoom() {
        return super.hasRoom() && (wire() == Wire.CATALOG || !pings.isOverdue());
    }

    @Override
    Duration rtt() {
        return pings.rtt();
    }

    /** The pongs time the link better. */
    @Override
    public void noteApplied(long tick) {}

    @Override
    public void onText() {
        closeWithoutKick(
                CloseCode.PROTOCOL, "a text message: send binary messages only", Parting.byServer(CloseCode.PROTOCOL));
    }

    @Override
    public void onPing(byte[] payload) {
        pingToEcho = payload;
        echoPing();
    }

    @Override
    public void onPong(byte[] payload) {
        pings.answer(payload, System.nanoTime());
    }

    @Override
    public void onClose(int code) {
        closeWithoutKick(code, "", Parting.byClose(code));
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        flushPongs();
        super.channelReadComplete(context);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        echoPing();
        flushPongs();
        super.channelWritabilityChanged(context);
    }

    private void echoPing() {
        byte[] payload = pingToEcho;
        if (payload == null || hasEnded() || !channel.isWritable()) return;
        pingToEcho = null;
        outflow.queue(Frames.pong(channel.alloc(), payload));
        pongsToFlush = true;
    }

    private void flushPongs() {
        if (!pongsToFlush) return;
        pongsToFlush = false;
        channel.flush();
    }
}
