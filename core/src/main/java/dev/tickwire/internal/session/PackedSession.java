package dev.tickwire.internal.session;

import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.List;

/** One client on the packed wire: a hello, and then one command in each message. */
final class PackedSession extends GameSession {
    private final String token;
    private final Ticket ticket;
    /** Those of the revision that the hello has chosen. */
    private PackedMessages messages;

    PackedSession(Venue game, Caller caller, Query query, Peer peer) {
        super(game, caller, query, peer, game.maxHelloBytes, game.maxCmdBytes);
        token = AuthToken.of(caller);
        ticket = SeatSecret.of(caller);
        messages = game.packed(Revision.NEWEST).messages();
    }

    @Override
    Bearings readBearings(byte[] message) {
        return new Bearings(
                ticket, game.packed(Revision.ofHello(message)).messages().otherHashIn(message));
    }

    @Override
    Application readHello(byte[] message) {
        PackedFormat format = game.packed(Revision.ofHello(message));
        messages = format.messages();
        return new Application(format, token, "", messages.readHello(message), Wishes.NONE, ticket);
    }

    @Override
    void play(byte[] message, Connection connection) {
        PackedMessages.Cmd cmd = messages.readCmd(message);
        submit(List.of(connection.numbered(cmd.index(), cmd.params())), message, connection);
    }
}
