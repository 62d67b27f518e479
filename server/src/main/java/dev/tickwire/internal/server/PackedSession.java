package dev.tickwire.internal.server;

import dev.tickwire.Departure;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.transport.Session;
import dev.tickwire.internal.wire.packed.PackedMessages;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client on the packed wire: a hello, which takes a seat, and then commands. */
final class PackedSession implements Session {
    private final HostedGame game;
    private final Destination destination;
    private final Link link;
    private @Nullable Connection connection;

    PackedSession(HostedGame game, Destination destination, Link link) {
        this.game = game;
        this.destination = destination;
        this.link = link;
    }

    @Override
    public int maxMessageBytes() {
        return connection == null ? game.maxHelloBytes : game.maxCmdBytes;
    }

    @Override
    public void onMessage(byte[] message) {
        PackedMessages messages = game.format.messages();
        if (connection == null) {
            Map<String, Object> fields = messages.readHello(message);
            connection = game.seating.seat(destination, engine -> engine.join(link, game.format, fields));
        } else {
            PackedMessages.Cmd cmd = messages.readCmd(message);
            connection.command(cmd.index(), cmd.params());
        }
    }

    @Override
    public void onEnd(Departure.Reason reason) {
        if (connection != null) connection.leave(reason);
    }
}
