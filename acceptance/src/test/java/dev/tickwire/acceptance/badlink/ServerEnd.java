package dev.tickwire.acceptance.badlink;

import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.server.VirtualServer;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Message;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** What a server's socket does for its session, but for the framing and the deadlines: a dead one looks alive for ever. */
final class ServerEnd implements Peer, Link {
    private final Cable cable;
    private Wire wire;
    private Session session;
    private boolean hasWelcomed;
    int messagesReceived;
    int closeCode;

    ServerEnd(Cable cable) {
        this.cable = cable;
    }

    void open(VirtualServer server, String target, List<String> subprotocols) {
        wire = subprotocols.contains(Message.SUBPROTOCOL) ? Wire.CATALOG : Wire.PACKED;
        session = server.open(target, subprotocols, this);
    }

    void receive(byte[] message) {
        messagesReceived++;
        if (session != null) later(() -> session.onMessage(message));
    }

    void end(Parting parting) {
        Session ending = session;
        session = null;
        if (ending != null) ending.onEnd(parting);
    }

    @Override
    public Wire wire() {
        return wire;
    }

    @Override
    public InetAddress address() {
        return InetAddress.getLoopbackAddress();
    }

    @Override
    public Link link() {
        return this;
    }

    @Override
    public void later(Runnable task) {
        try {
            task.run();
        } catch (ProtocolException fault) {
            close(fault.code(), fault.reason());
        }
    }

    @Override
    public void noteAdmitted() {}

    @Override
    public void notePing(Supplier<byte[]> pong) {
        if (hasWelcomed) send(pong.get());
    }

    @Override
    public void noteApplied(long tick) {}

    @Override
    public void closeWithoutKick(int code, String reason, Parting parting) {
        if (session == null) return;
        closeCode = code;
        end(parting);
        cable.toClient(() -> cable.plug.end(code, reason));
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public void send(byte[] bytes, int length) {
        hasWelcomed = true;
        send(Arrays.copyOf(bytes, length));
    }

    private void send(byte[] message) {
        if (session != null) cable.toClient(() -> cable.plug.receive(message));
    }

    @Override
    public void close(int code, String reason) {
        if (wire == Wire.CATALOG) send(new Message.Kick(code, reason).toBytes());
        closeWithoutKick(code, reason, Parting.byServer(code));
    }

    @Override
    public Duration rtt() {
        return cable.rtt();
    }
}
