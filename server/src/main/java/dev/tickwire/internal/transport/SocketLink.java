package dev.tickwire.internal.transport;

import dev.tickwire.internal.engine.Link;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A socket as its instance sees it. Confined to that instance's thread, whose {@link Outbox} it fills. */
final class SocketLink implements Link {
    private final MessageSocket socket;
    private @Nullable Lane lane;

    SocketLink(MessageSocket socket) {
        this.socket = socket;
    }

    @Override
    public boolean isReady() {
        return socket.hasRoom();
    }

    @Override
    public void send(byte[] bytes, int length) {
        socket.outflow.announce();
        lane().send(socket, bytes, length);
    }

    @Override
    public void close(int code, String reason) {
        lane().afterMessages(() -> socket.close(code, reason));
    }

    @Override
    public Duration rtt() {
        return socket.rtt();
    }

    private Lane lane() {
        if (lane == null) lane = Outbox.ofThisThread().laneTo(socket.channel.eventLoop());
        return lane;
    }
}
