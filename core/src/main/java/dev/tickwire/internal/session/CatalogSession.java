package dev.tickwire.internal.session;

import dev.tickwire.internal.catalog.CallReader;
import dev.tickwire.internal.engine.Connection;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.replication.Moment;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One client on the catalog wire, over either transport: HELLO, and then COMMANDS, PING and BYE. */
final class CatalogSession extends GameSession {
    private final Catalog catalog;
    private final CallReader calls;

    CatalogSession(Venue game, Caller caller, Query query, Peer peer) {
        super(
                game,
                caller,
                query,
                peer,
                Math.min(Message.Hello.MAX_BYTES, game.model.settings().limits().helloBytes()),
                game.catalog.catalog().limits().clientMessageBytes());
        catalog = game.catalog.catalog();
        calls = game.catalog.newCallReader();
    }

    @Override
    Bearings readBearings(byte[] message) {
        Message.Hello hello = MessageReader.hello(message);
        return new Bearings(hello.major() == Catalog.MAJOR ? ticketOf(hello) : Ticket.NONE, null);
    }

    private static Ticket ticketOf(Message.Hello hello) {
        return new Ticket.Token(hello.resumeToken(), (hello.caps() & Message.CAP_JOIN) != 0);
    }

    /** The order of the checks is the protocol's. The payload is the application's, so it comes last. */
    @Override
    @Nullable
    Application readHello(byte[] message) {
        Message.Hello hello = MessageReader.hello(message);
        if (hello.major() != Catalog.MAJOR) {
            // A client of another version might not know a KICK.
            String reason = "the protocol's major version is %d here, not %d".formatted(Catalog.MAJOR, hello.major());
            peer.closeWithoutKick(CloseCode.PROTOCOL, reason, Parting.byServer(CloseCode.PROTOCOL));
            return null;
        }
        checkKind(hello.kind());
        Wishes wishes = new Wishes(
                hello.knows(game.catalog.hash()),
                (hello.caps() & Message.CAP_STATS) != 0,
                (hello.caps() & Message.CAP_DEBUG) != 0);
        return new Application(
                game.catalog,
                hello.token(),
                hello.kind(),
                game.catalog.readJoin(hello.payload()),
                wishes,
                ticketOf(hello));
    }

    private void checkKind(String kind) {
        List<String> kinds = catalog.sessionKinds();
        if (kinds.isEmpty() ? kind.isEmpty() : kinds.contains(kind)) return;
        throw new ProtocolException(
                CloseCode.REFUSED,
                kinds.isEmpty()
                        ? "this game has no kinds of session: leave HELLO's kind empty"
                        : "HELLO's kind must be one of: " + String.join(", ", kinds));
    }

    @Override
    void preview(byte[] message) {
        boolean isBye = message.length > 0 && (message[0] & 0xff) == Message.Bye.TYPE;
        if (isBye) leave((Message.Bye) MessageReader.fromClient(catalog, message));
    }

    @Override
    void play(byte[] bytes, Connection connection) {
        Message message = MessageReader.fromClient(catalog, bytes);
        if (message instanceof Message.Commands commands) {
            submit(calls.read(commands), bytes, connection);
            peer.noteApplied(commands.clientTick());
        } else if (message instanceof Message.Ping ping) {
            charge(bytes);
            connection.applied(ping.lastAppliedTick());
            peer.noteApplied(ping.lastAppliedTick());
            peer.notePing(() -> pong(ping, connection.now()));
        } else {
            leave((Message.Bye) message);
        }
    }

    private static byte[] pong(Message.Ping ping, Moment now) {
        return new Message.Pong(ping.clientMs(), now.tick(), now.microsIntoTick()).toBytes();
    }

    private void leave(Message.Bye bye) {
        peer.closeWithoutKick(CloseCode.NORMAL, "", Parting.byBye(bye.code()));
    }
}
