package dev.tickwire.internal.testkit;

import dev.tickwire.internal.engine.Insight;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.session.Caller;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Utf8;
import dev.tickwire.internal.wire.catalog.Message;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a server's socket does for its session, but for the framing and the deadlines: a dead one looks alive for ever. */
public abstract class ServerEnd implements Peer, Link {
    private final VirtualServer server;
    private Wire wire = Wire.PACKED;
    private @Nullable Session session;
    private boolean isOpen;
    private boolean isAdmitted;
    private boolean hasWelcomed;

    protected ServerEnd(VirtualServer server) {
        this.server = server;
    }

    /** Starts a message on its way. It may be called within a tick, so the client must get it later. */
    protected abstract void carry(byte[] message);

    /** Does what {@link #carry} does, for one that the instance has just written. */
    void carryFromInstance(byte[] message) {
        carry(message);
    }

    /** Starts the close on its way, behind the messages. */
    protected abstract void carryClose(int code, String reason);

    public final void open(Caller caller) {
        if (Wire.offeredIn(caller) == Wire.CATALOG) wire = Wire.CATALOG;
        isOpen = true;
        guard(() -> session = server.venue.open(caller, this));
    }

    public final void receive(byte[] message) {
        Session receiver = session;
        if (receiver == null) return;
        if (message.length > receiver.maxMessageBytes()) {
            close(CloseCode.TOO_BIG, "a message is over %d bytes".formatted(receiver.maxMessageBytes()));
        } else {
            guard(() -> receiver.onMessage(message));
        }
    }

    public final void end(Parting parting) {
        Session ending = session;
        session = null;
        isOpen = false;
        if (ending != null) ending.onEnd(parting);
    }

    final boolean isAdmitted() {
        return isAdmitted;
    }

    final @Nullable Insight insight() {
        return session == null ? null : server.venue.insightInto(session);
    }

    @Override
    public final Wire wire() {
        return wire;
    }

    @Override
    public InetAddress address() {
        return InetAddress.getLoopbackAddress();
    }

    @Override
    public Duration rtt() {
        return Duration.ZERO;
    }

    @Override
    public final Link link() {
        return this;
    }

    @Override
    public final void later(Runnable task) {
        server.time.soon(() -> guard(task));
    }

    @Override
    public final void noteAdmitted() {
        isAdmitted = true;
    }

    @Override
    public final void notePing(Supplier<byte[]> pong) {
        if (hasWelcomed) carry(pong.get());
    }

    @Override
    public final void noteApplied(long tick) {}

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public final void send(byte[] bytes, int length) {
        hasWelcomed = true;
        if (isOpen) carryFromInstance(Arrays.copyOf(bytes, length));
    }

    @Override
    public final void close(int code, String reason) {
        if (isOpen && wire == Wire.CATALOG) carry(new Message.Kick(code, reason).toBytes());
        closeWithoutKick(code, reason, Parting.byServer(code));
    }

    @Override
    public final void closeWithoutKick(int code, String reason, Parting parting) {
        if (!isOpen) return;
        end(parting);
        carryClose(code, Utf8.decode(Utf8.encode(reason, CloseCode.MAX_REASON_BYTES)));
    }

    private void guard(Runnable task) {
        try {
            if (isOpen) task.run();
        } catch (ProtocolException fault) {
            close(fault.code(), fault.reason());
        }
    }
}
