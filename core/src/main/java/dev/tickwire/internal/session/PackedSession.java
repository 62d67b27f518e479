package dev.tickwire.internal.session;

import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.packed.PackedMessages;
import java.util.List;

/** One client on the packed wire: a hello, and then one command in each message. */
final class PackedSession extends GameSession {
    private final String token;
    private final Ticket ticket;

    PackedSession(Venue game, Caller caller, Query query, Peer peer) {
        super(game, caller, query, peer, game.packed, game.maxHelloBytes, game.maxCmdBytes);
        token = AuthToken.of(caller);
        ticket = SeatSecret.of(caller);
    }

    @Override
    Application readHello(byte[] message) {
        return new Application(token, "", game.packed.messages().readHello(message), Wishes.NONE, ticket);
    }

    @Override
    void play(byte[] message, Connection connection) {
        PackedMessages.Cmd cmd = game.packed.messages().readCmd(message);
        submit(List.of(connection.numbered(cmd.index(), cmd.params())), message, connection);
    }
}
