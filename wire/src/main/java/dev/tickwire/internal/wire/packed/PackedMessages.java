package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes and reads one game's hello, welcome and cmd messages. It keeps no state, so threads can share it. */
public final class PackedMessages {
    static final int HELLO_HEADER_BYTES = 5;

    private final Schema schema;
    private final Revision revision;
    private final int hash;
    private final int commandWidthBits;

    /** A command as a client sent it, by its index in the schema. */
    public record Cmd(int index, Map<String, Object> params) {}

    public PackedMessages(Schema schema, Revision revision) {
        this.revision = revision;
        this.schema = schema;
        this.hash = SchemaHash.of(schema);
        this.commandWidthBits = BitWriter.width(schema.commands().size());
    }

    public byte[] hello(Map<String, ?> join) {
        BitWriter out = new BitWriter();
        out.write(revision.version, 8);
        out.writeInt(hash);
        ValueWriter.writeFields(out, schema.join(), join, "join");
        return out.toBytes();
    }

    /** Returns the hash in a hello, unless it is this schema's. */
    public @Nullable Integer otherHashIn(byte[] hello) {
        BitReader in = new BitReader(hello);
        requireVersion(in);
        int given = in.readInt();
        return given == hash ? null : given;
    }

    /** Returns the join fields of a hello that {@link Revision#ofHello} has found to be of this revision. */
    public Map<String, Object> readHello(byte[] message) {
        BitReader in = new BitReader(message);
        requireVersion(in);
        requireHashes(in.readInt(), hash);
        return readToEnd(in, schema.join(), "hello");
    }

    public byte[] welcome(int instanceId) {
        ByteBuffer welcome =
                ByteBuffer.allocate(revision.welcomeBytes()).putInt(hash).putInt(instanceId);
        if (welcome.hasRemaining()) welcome.put((byte) revision.version);
        return welcome.array();
    }

    /** Returns the instance's id. */
    public long readWelcome(byte[] message) {
        if (message.length != revision.welcomeBytes()) {
            throw ProtocolException.malformed("a welcome has %d bytes, and this message has %d"
                    .formatted(revision.welcomeBytes(), message.length));
        }
        BitReader in = new BitReader(message);
        requireHashes(hash, in.readInt());
        long instanceId = in.read(Integer.SIZE);
        if (revision != Revision.ONE) requireVersion(in);
        return instanceId;
    }

    public byte[] cmd(String name, Map<String, ?> params) {
        List<String> names =
                schema.commands().stream().map(Schema.CommandType::name).toList();
        int index = names.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException(
                    "%s has no command %s. Its commands are %s: those that are marked @Command."
                            .formatted(schema.game(), name, names));
        }
        BitWriter out = new BitWriter();
        out.write(index, commandWidthBits);
        ValueWriter.writeFields(out, schema.commands().get(index).fields(), params, name);
        return out.toBytes();
    }

    public Cmd readCmd(byte[] message) {
        if (message.length * 8L < commandWidthBits) {
            throw ProtocolException.malformed("cut short: a cmd must begin with the command's index");
        }
        BitReader in = new BitReader(message);
        int index = (int) in.read(commandWidthBits);
        if (index >= schema.commands().size()) {
            throw ProtocolException.malformed("there is no command %d: the game has %d, counted from 0"
                    .formatted(index, schema.commands().size()));
        }
        Schema.CommandType command = schema.commands().get(index);
        return new Cmd(index, readToEnd(in, command.fields(), command.name()));
    }

    /** Returns the size of the largest hello that the schema allows. */
    public long largestHelloBytes() {
        return (long) Math.ceil(HELLO_HEADER_BYTES + largestBits(schema.join()) / 8);
    }

    /** Returns the size of the largest cmd that the schema allows. */
    public long largestCmdBytes() {
        double paramBits = schema.commands().stream()
                .mapToDouble(command -> largestBits(command.fields()))
                .max()
                .orElse(0);
        return (long) Math.ceil((commandWidthBits + paramBits) / 8);
    }

    // These are doubles because the caps of nested lists multiply, past what a long holds.
    private static double largestBits(List<Field> fields) {
        return fields.stream().mapToDouble(field -> largestBits(field.codec())).sum();
    }

    /** Returns the most that a whole value of a type can take. */
    public static double largestBits(Codec codec) {
        if (codec instanceof Codec.Scalar scalar) return scalar.widthBits();
        if (codec instanceof Codec.Text text) return largestRunBits(text.maxBytes(), 8);
        if (codec instanceof Codec.Bytes bytes) return largestRunBits(bytes.maxBytes(), 8);
        if (codec instanceof Codec.ListOf list) return largestRunBits(list.maxItems(), largestBits(list.item()));
        if (codec instanceof Codec.RecordOf record) return largestBits(record.fields());
        return largestRunBits(Integer.MAX_VALUE, 0);
    }

    private static double largestRunBits(int count, double itemBits) {
        BitWriter out = new BitWriter();
        out.writeShort(count);
        return out.lengthBits() + count * itemBits;
    }

    private static Map<String, Object> readToEnd(BitReader in, List<Field> fields, String message) {
        try {
            Map<String, Object> values = ValueReader.SERVER.readFields(in, fields);
            in.requireEnd();
            return values;
        } catch (ProtocolException e) {
            throw e.in(message);
        }
    }

    private void requireVersion(BitReader in) {
        long version = in.read(8);
        if (version != revision.version) {
            throw new ProtocolException(
                    CloseCode.OUT_OF_DATE,
                    "the version is %d, where %d is expected".formatted(version, revision.version));
        }
    }

    private static void requireHashes(int client, int server) {
        if (client != server) {
            throw new ProtocolException(
                    CloseCode.OUT_OF_DATE,
                    "the client's schema hash is %08x and the server's is %08x: use the server's current schema"
                            .formatted(client, server));
        }
    }
}
