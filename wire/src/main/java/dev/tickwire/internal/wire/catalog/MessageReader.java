package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import dev.tickwire.internal.wire.catalog.Message.Bye;
import dev.tickwire.internal.wire.catalog.Message.Command;
import dev.tickwire.internal.wire.catalog.Message.Commands;
import dev.tickwire.internal.wire.catalog.Message.Hello;
import dev.tickwire.internal.wire.catalog.Message.Kick;
import dev.tickwire.internal.wire.catalog.Message.Ping;
import dev.tickwire.internal.wire.catalog.Message.Pong;
import dev.tickwire.internal.wire.catalog.Message.Welcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Reads a whole message, with one method for each side before and after the handshake. A fault is a {@link
 * ProtocolException}: 1009 for its size, else 1002 for a type that can't come now, else 1007.
 */
public final class MessageReader {
    /** A game with one large command allows messages that could hold a great many small ones. */
    private static final int MAX_COMMANDS = 4096;

    private MessageReader() {}

    /** Reads a client's first message. The caller checks {@code major}, since a wrong one is closed with no KICK. */
    public static Hello hello(byte[] message) {
        if (type(message, Hello.MAX_BYTES) != Hello.TYPE) throw unexpected(message, "HELLO");
        return body(
                message,
                "HELLO",
                in -> new Hello(
                        in.u16(),
                        in.u16(),
                        in.fixed(32),
                        in.str(Hello.MAX_KIND_BYTES),
                        in.str(Hello.MAX_TOKEN_BYTES),
                        in.raw(Message.RESUME_TOKEN_BYTES),
                        in.u64(),
                        in.blob(Hello.MAX_PAYLOAD_BYTES)));
    }

    /** Reads a client's later message: {@link Commands}, of which none is returned unless all are valid, a ping or a bye. */
    public static Message fromClient(Catalog catalog, byte[] message) {
        return switch (type(message, catalog.limits().clientMessageBytes())) {
            case Commands.TYPE -> body(message, "COMMANDS", in -> commands(catalog, in));
            case Ping.TYPE -> body(message, "PING", in -> new Ping(in.u32(), in.u32()));
            case Bye.TYPE -> body(message, "BYE", MessageReader::bye);
            default -> throw unexpected(message, "COMMANDS, PING or BYE");
        };
    }

    /** Reads a server's first message: a {@link Welcome} or a {@link Kick}. */
    public static Message greeting(byte[] message) {
        return switch (type(message, Welcome.MAX_BYTES)) {
            case Welcome.TYPE -> body(message, "WELCOME", MessageReader::welcome);
            case Kick.TYPE -> kick(message);
            default -> throw unexpected(message, "WELCOME or KICK");
        };
    }

    /** Reads a server's later message: a {@link Tick}, a {@link Pong} or a {@link Kick}. */
    public static Message fromServer(Catalog catalog, byte[] message) {
        return switch (type(message, catalog.limits().frameBytes())) {
            case Tick.TYPE -> body(message, "TICK", in -> TickReader.read(catalog, in, null));
            case Pong.TYPE -> body(message, "PONG", in -> new Pong(in.u32(), in.u32(), in.u32()));
            case Kick.TYPE -> kick(message);
            default -> throw unexpected(message, "TICK, PONG or KICK");
        };
    }

    /** Reads a TICK for what its fields take. */
    public static void measure(Catalog catalog, byte[] tick, FieldMeter meter) {
        body(tick, "TICK", in -> TickReader.read(catalog, in, meter));
    }

    /** Checks a message's length, as a transport can before it has the body. */
    public static void checkLength(long length, int maxBytes) {
        if (length == 0) throw new ProtocolException(CloseCode.PROTOCOL, "the message is empty");
        if (length > maxBytes) {
            throw new ProtocolException(
                    CloseCode.TOO_BIG, "the message has %d bytes, over the limit of %d".formatted(length, maxBytes));
        }
    }

    private static Welcome welcome(ByteReader in) {
        int major = in.u16();
        if (major != Catalog.MAJOR) {
            throw new ProtocolException(
                    CloseCode.PROTOCOL, "the protocol's major version is %d, not 2".formatted(major));
        }
        return new Welcome(
                in.u16(),
                in.fixed(32),
                in.u32(),
                in.raw(Message.RESUME_TOKEN_BYTES),
                in.u32(),
                in.u32(),
                in.u64(),
                in.blob(Welcome.MAX_BYTES));
    }

    private static Commands commands(Catalog catalog, ByteReader in) {
        long clientTick = in.u32();
        List<Command> commands = new ArrayList<>();
        for (long left = in.varu(); left > 0; left--) {
            commands.add(command(catalog.command(in.varu()), in, clientTick));
            if (commands.size() > MAX_COMMANDS) {
                throw new ProtocolException(
                        CloseCode.TOO_BIG, "there are over %d commands in one message".formatted(MAX_COMMANDS));
            }
        }
        if (commands.isEmpty()) throw ProtocolException.malformed("there is no command");
        return new Commands(clientTick, commands);
    }

    private static Command command(CommandType type, ByteReader in, long clientTick) {
        try {
            Command command = new Command(type, in.u16(), type.section().read(in, clientTick));
            type.section().requireNames(command.values());
            return command;
        } catch (ProtocolException e) {
            throw e.in(type.name());
        }
    }

    private static Kick kick(byte[] message) {
        return body(message, "KICK", in -> new Kick(in.u16(), in.str(CloseCode.MAX_REASON_BYTES)));
    }

    private static Bye bye(ByteReader in) {
        int code = in.u16();
        if (!Bye.allows(code))
            throw ProtocolException.malformed("the code is %d, not 1000 or 4000..4999".formatted(code));
        return new Bye(code);
    }

    private static int type(byte[] message, int maxBytes) {
        checkLength(message.length, maxBytes);
        return message[0] & 0xff;
    }

    private static <T> T body(byte[] message, String name, Function<ByteReader, T> read) {
        ByteReader in = new ByteReader(message);
        in.skip(1);
        try {
            T body = read.apply(in);
            in.expectEnd();
            return body;
        } catch (ProtocolException e) {
            throw e.in(name);
        }
    }

    private static ProtocolException unexpected(byte[] message, String expected) {
        return new ProtocolException(
                CloseCode.PROTOCOL, "a message of type %02x came where %s must".formatted(message[0], expected));
    }
}
