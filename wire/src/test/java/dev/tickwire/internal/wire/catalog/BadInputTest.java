package dev.tickwire.internal.wire.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.management.ThreadMXBean;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Message.Bye;
import dev.tickwire.internal.wire.catalog.Message.Hello;
import dev.tickwire.internal.wire.catalog.Message.Kick;
import dev.tickwire.internal.wire.catalog.Message.Welcome;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class BadInputTest {
    private static final Catalog SINK = Vectors.SINK;
    private static final Hello HELLO = new Hello(2, 0, Message.CAP_STATS, "viewer", "é", new byte[16], 5, new byte[3]);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01 | cut short
            55 ffffffff0f | 4294967295 bytes are needed
            55 ffffffff10 | a varu is over 32 bits
            01 05 04 00 00 00 00 | no archetype 4
            01 06 00 00 00 00 00 00 | ENTITIES: bytes are left over
            01 05 00 00 00 00 00  01 05 00 00 00 00 00 | Beacon: a second block
            01 06 00 00 00 00 01 00 | a run is empty
            01 0c 00 00 00 00 01 02 ffffffff0f 00 | netId 4294967296 is over 32 bits
            01 05 00 00 01 01 01 | Beacon: a segment, but it doesn't move
            01 05 03 00 01 01 01 | Ledger: a segment, but it doesn't move
            01 07 00 00 00 01 01 01 00 | mask is 0
            01 07 00 00 00 01 01 01 02 | a bit with no group
            02 02 01 00 | no event 0
            02 02 01 0f | no event 15
            02 02 01 12 | no event 18
            02 05 ffffffff0f | EVENTS: cut short
            02 04 01 10 8101 | Chat: text: 129 bytes are over the cap of 128
            02 05 01 10 02 c080 | not UTF-8
            02 06 01 10 03 eda080 | not UTF-8
            02 05 01 11 00 00 05 | Ping: path: there are 5 items
            03 05 02 00 0000 00 | netId 0 has
            03 05 00 00 0000 01 | netId 0 has
            03 05 02 01 0000 04 | a bit with no group
            04 03 01 00 00 | no grid 1
            04 07 00 00 01 8002 00 00 | cell 256 is outside
            05 01 00 | STATS: cut short
            06 0d 80 0b 01 00 0000000000000000 00 | DEBUG: bytes are left over
            06 06 80 04 02 00 02 11 | 17 vertices
            06 06 80 04 02 00 04 00 | 4 axes
            06 0c 80 0a 02 00 02 00 00 00 000000 41 | 65 rows
            06 0c 80 0a 02 02 03 00 00 00 000000 0f | 225 rows
            08 04 01 0000 02 | the status is 2
            7f 00 | EXT: cut short
            """)
    void aBadBlockIsNamed(String block, String cause) {
        refused(1007, cause, () -> MessageReader.fromServer(SINK, Vectors.bytes("02 01000000 00" + block)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '' | 1002 | empty
            81 | 1002 | type 81
            82 | 1002 | type 82
            02 01000000 00 | 1002 | type 02
            83 00000000 00 | 1007 | no command
            83 00000000 01 01 0000 | 1007 | no command 1
            83 00000000 02 10 0100 00 00 00 00  10 0200 06 00 00 00 | 1007 | Steer: stance: Stance has no value 3
            83 00000000 01 10 0100 00 00 00 00 00 | 1007 | left over
            83 00000000 01 00 0100 0000 0000 02 | 1007 | 2 items, outside 3..16
            84 00000000 000000 | 1007 | PING: cut short
            85 e903 | 1007 | the code is 1001
            85 8813 | 1007 | the code is 5000
            """)
    void aBadMessageFromAClientIsNamed(String hex, int code, String cause) {
        refused(code, cause, () -> MessageReader.fromClient(SINK, Vectors.bytes(hex)));
    }

    @Test
    void aByeHasItsBytes() {
        assertThat(new Bye(CloseCode.STREAM_REFUSED).toBytes()).isEqualTo(Vectors.bytes("85 a40f"));
        assertThat(MessageReader.fromClient(SINK, Vectors.bytes("85 e803"))).isEqualTo(new Bye(1000));
    }

    @Test
    void sizeIsCheckedBeforeType() {
        refused(1009, "16384", () -> MessageReader.hello(new byte[16_385]));
        refused(1002, "HELLO", () -> MessageReader.hello(new byte[16_384]));
        refused(1009, "1024", () -> MessageReader.fromClient(SINK, new byte[1025]));
        refused(1009, "1048576", () -> MessageReader.greeting(new byte[1_048_577]));
        refused(1009, "262144", () -> MessageReader.fromServer(SINK, new byte[262_145]));
    }

    @Test
    void aWelcomeMustAnswerTheHello() {
        byte[] none = {};
        assertThat(welcome(1, 5, none).accept(HELLO, SINK)).isSameAs(SINK);
        assertThat(welcome(0, 6, Vectors.file("catalog-kitchen-sink.bin")).accept(HELLO, null))
                .isEqualTo(SINK);

        refused(1002, "not asked for", () -> welcome(Message.CAP_DEBUG, 5, none).accept(HELLO, SINK));
        refused(1002, "lacks", () -> welcome(0, 5, none).accept(HELLO, null));
        refused(1002, "lacks", () -> welcome(0, 6, none).accept(HELLO, SINK));
        refused(1007, "catalog is 7", () -> welcome(0, 6, new byte[] {'7'}).accept(HELLO, SINK));
        refused(1002, "version is 3", () -> MessageReader.greeting(Vectors.bytes("01 0300")));
        refused(1002, "type 02", () -> MessageReader.greeting(Vectors.bytes("02 01000000 00")));
        refused(
                1002,
                "type 01",
                () -> MessageReader.fromServer(SINK, welcome(0, 5, none).toBytes()));
    }

    @Test
    void mutatedFramesAreAppliedOrRefused() {
        List<byte[]> frames = new ArrayList<>();
        Vectors.lines("streams").get(0).get("frames").forEach(frame -> frames.add(Frames.encode(SINK, frame)));
        for (JsonNode debug : Vectors.lines("debug")) {
            byte[] payload = Vectors.bytes(debug.get("payload"));
            frames.add(Vectors.bytes("02 01000000 00 06 %02x %02x %02x %s"
                    .formatted(
                            payload.length + 2,
                            debug.get("subType").intValue(),
                            payload.length,
                            Vectors.hex(payload))));
        }
        CatalogMirror mirror = new CatalogMirror(SINK);
        for (byte[] frame : frames) {
            mutate(frame, 4000, bytes -> {
                if (MessageReader.fromServer(SINK, bytes) instanceof Tick tick)
                    mirror.apply(tick, new CatalogMirror.Listener() {});
            });
        }
    }

    @Test
    void mutatedControlMessagesAreReadOrRefused() {
        JsonNode commands = Vectors.lines("messages").stream()
                .filter(it -> it.has("inputs"))
                .findAny()
                .orElseThrow();

        mutate(
                MessageVectorsTest.encodeCommands(SINK, commands),
                10_000,
                bytes -> MessageReader.fromClient(SINK, bytes));
        mutate(HELLO.toBytes(), 5000, MessageReader::hello);
        mutate(welcome(0, 5, new byte[9]).toBytes(), 2000, MessageReader::greeting);
        mutate(new Kick(4003, "naïve").toBytes(), 2000, MessageReader::greeting);
    }

    @Test
    void mutatedCatalogsAreReadOrRefused() {
        mutate(Vectors.file("catalog-kitchen-sink.bin"), 3000, CatalogReader::read);
    }

    /** Changing bytes seldom leaves JSON, so this changes its values. Whatever is accepted must also be usable. */
    @Test
    void aCatalogWithAnyValueReplacedIsReadOrRefused() {
        JsonNode root = CanonicalJson.parse(Vectors.file("catalog-kitchen-sink.bin"));
        JsonNode odd = JsonMapper.shared()
                .readTree("[null,true,0,-1,1.5,2147483647,1" + "0".repeat(400) + ",\"\",\"u8\",[],[[]],{}]");
        byte[] frame = Frames.encode(SINK, Vectors.lines("streams").get(0).at("/frames/0"));

        replaceEach(
                root,
                odd,
                () -> accepts(
                        CanonicalJson.write(root), json -> MessageReader.fromServer(CatalogReader.read(json), frame)));
    }

    private static void replaceEach(JsonNode parent, JsonNode replacements, Runnable check) {
        List<String> keys = List.copyOf(parent.propertyNames());
        for (int i = 0; i < parent.size(); i++) {
            int index = i;
            JsonNode original = parent.isObject() ? parent.get(keys.get(i)) : parent.get(i);
            Consumer<JsonNode> put = parent.isObject()
                    ? value -> ((ObjectNode) parent).set(keys.get(index), value)
                    : value -> ((ArrayNode) parent).set(index, value);
            replacements.forEach(put.andThen(value -> check.run()));
            put.accept(original);
            replaceEach(original, replacements, check);
        }
    }

    private static void mutate(byte[] valid, int rounds, Consumer<byte[]> read) {
        assertThat(accepts(valid, read)).isTrue();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Random random = new Random(valid.length);
        int accepted = 0;
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = mutated(random.nextBoolean() ? valid : mutated(valid, random), random);
            long before = threads.getCurrentThreadAllocatedBytes();
            if (accepts(bytes, read)) accepted++;
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(4 << 20);
        }
        assertThat(accepted).isStrictlyBetween(0, rounds);
    }

    private static byte[] mutated(byte[] bytes, Random random) {
        ByteWriter out = new ByteWriter();
        int at = random.nextInt(bytes.length + 1);
        out.raw(bytes, 0, at);
        switch (random.nextInt(4)) {
            case 0 -> out.u8(random.nextInt(256));
            case 1 -> out.u8(random.nextInt(4));
            case 2 -> out.varu(0xffff_ffffL >>> random.nextInt(8));
            default -> {}
        }
        int skipped = random.nextInt(4) == 0 ? random.nextInt(20) : out.length() - at;
        int from = Math.min(bytes.length, at + skipped);
        out.raw(bytes, from, bytes.length - from);
        return out.toBytes();
    }

    private static boolean accepts(byte[] bytes, Consumer<byte[]> read) {
        try {
            read.accept(bytes);
            return true;
        } catch (ProtocolException e) {
            assertThat(e.code()).isIn(1002, 1007, 1009);
            return false;
        }
    }

    private static Welcome welcome(int caps, long hash, byte[] json) {
        return new Welcome(0, caps, 1, new byte[16], 1, 50_000, hash, json);
    }

    private static void refused(int code, String cause, Runnable read) {
        ProtocolException fault = catchThrowableOfType(ProtocolException.class, read::run);
        assertThat(fault).hasMessageContaining(cause);
        assertThat(fault.code()).isEqualTo(code);
    }
}
