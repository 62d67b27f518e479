package dev.tickwire.internal.wire.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.Utf8;
import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import dev.tickwire.internal.wire.catalog.Message.Command;
import dev.tickwire.internal.wire.catalog.Message.Commands;
import dev.tickwire.internal.wire.catalog.Message.Hello;
import dev.tickwire.internal.wire.catalog.Message.Kick;
import dev.tickwire.internal.wire.catalog.Message.Ping;
import dev.tickwire.internal.wire.catalog.Message.Pong;
import dev.tickwire.internal.wire.catalog.Message.Welcome;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The vectors of messages. They pin values but not layout, so each message's bytes are also spelled out here. */
class MessageVectorsTest {
    static List<JsonNode> messages() {
        return Vectors.lines("messages");
    }

    static List<JsonNode> ticks() {
        return Vectors.lines("ticks");
    }

    static List<JsonNode> debug() {
        return Vectors.lines("debug");
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource
    void messages(JsonNode vector) {
        JsonNode given = vector.path("message");
        switch (vector.get("name").stringValue()) {
            case "message-hello" -> hello(vector, given);
            case "message-welcome" -> welcome(vector, given);
            case "message-commands" -> commands(vector);
            case "message-ping" -> {
                Ping ping = JsonMapper.shared().treeToValue(given, Ping.class);
                assertThat(MessageReader.fromClient(Vectors.SINK, sent(vector, ping, "40e20100 6f110100")))
                        .isEqualTo(ping);
            }
            case "message-pong" -> {
                Pong pong = JsonMapper.shared().treeToValue(given, Pong.class);
                assertThat(MessageReader.fromServer(Vectors.SINK, sent(vector, pong, "40e20100 70110100 9f860100")))
                        .isEqualTo(pong);
            }
            case "message-kick" -> {
                Kick kick = new Kick(given.get("code").intValue(), Utf8.decode(Vectors.bytes(given.get("reason"))));
                byte[] bytes = sent(vector, new Kick(kick.code(), kick.reason() + "€"), "f503 7a" + "61".repeat(122));
                assertThat(MessageReader.fromServer(Vectors.SINK, bytes)).isEqualTo(kick);
                assertThat(MessageReader.greeting(bytes)).isEqualTo(kick);
            }
            default -> throw Vectors.unhandled(vector.get("name"));
        }
    }

    private static byte[] sent(JsonNode vector, Message.Control message, String body) {
        byte[] bytes = message.toBytes();
        assertThat(bytes)
                .isEqualTo(Vectors.bytes("%02x".formatted(vector.get("type").intValue()) + body));
        return bytes;
    }

    private static void hello(JsonNode vector, JsonNode given) {
        Hello hello = new Hello(
                given.get("major").intValue(),
                given.get("minor").intValue(),
                given.get("caps").intValue(),
                given.get("kind").stringValue(),
                Utf8.decode(Vectors.bytes(given.get("token"))),
                Vectors.bytes(given.get("resumeToken")),
                HexFormat.fromHexDigitsToLong(given.get("clientCatalogHash").stringValue()),
                Vectors.bytes(given.get("helloPayload")));
        String body = "0200 0000 03000000 06 706c61796572 0c 6f70617175652d746f6b656e"
                + " 0102030405060708090a0b0c0d0e0f10 6037509558089b68 02 cafe";

        assertThat(MessageReader.hello(sent(vector, hello, body)))
                .usingRecursiveComparison()
                .isEqualTo(hello);
    }

    private static void welcome(JsonNode vector, JsonNode given) {
        byte[] json = Vectors.file(vector.get("catalog").stringValue() + ".bin");
        Welcome welcome = new Welcome(
                given.get("minor").intValue(),
                given.get("capsGranted").intValue(),
                given.get("sessionId").longValue(),
                Vectors.bytes(given.get("resumeToken")),
                given.get("tick").longValue(),
                given.get("tickPeriodUs").longValue(),
                HexFormat.fromHexDigitsToLong(given.get("catalogHash").stringValue()),
                json);
        String body =
                "0200 0000 01000000 2a000000 0102030405060708090a0b0c0d0e0f10 70110100 a0860100 287f4f057a4b0439 b40f";

        assertThat(given.get("major").intValue()).isEqualTo(Catalog.MAJOR);
        assertThat(json).hasSize(given.get("catalogBytes").intValue());
        assertThat(MessageReader.greeting(sent(vector, welcome, body + Vectors.hex(json))))
                .usingRecursiveComparison()
                .isEqualTo(welcome);
    }

    static byte[] encodeCommands(Catalog catalog, JsonNode vector) {
        List<Command> commands = new ArrayList<>();
        for (JsonNode input : vector.get("inputs")) {
            CommandType type = Vectors.named(catalog.commands(), input.get("type"));
            commands.add(new Command(
                    type, input.get("seq").intValue(), Vectors.inputs(type.section(), input.get("values"))));
        }
        return new Commands(vector.get("clientTick").longValue(), commands).toBytes();
    }

    private static void commands(JsonNode vector) {
        Catalog catalog = Vectors.catalog(vector.get("catalog").stringValue());
        byte[] bytes = encodeCommands(catalog, vector);
        Commands read = (Commands) MessageReader.fromClient(catalog, bytes);

        List<Object> log = new ArrayList<>();
        for (Command command : read.commands()) {
            CommandType type = command.type();
            log.add(Vectors.object(
                    "call",
                    "command",
                    "type",
                    type.name(),
                    "idx",
                    type.idx(),
                    "seq",
                    command.seq(),
                    "clientTick",
                    read.clientTick()));
            Frames.logFields(log, type.section().fields(), command.values());
        }
        assertThat(Vectors.json(log)).isEqualTo(vector.get("log"));
        assertThat(bytes)
                .startsWith(Vectors.bytes("83 66110100 03 00 feff"))
                .endsWith(Vectors.bytes("10 ffff 05 33 02676f bf  10 0000 00 86 00 00"));
        assertThat(read.toBytes()).isEqualTo(bytes);
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource
    void ticks(JsonNode vector) {
        Catalog catalog = Vectors.catalog(vector.get("catalog").stringValue());
        byte[] bytes = vector.has("input") ? Frames.encode(catalog, vector.get("input")) : controlsNothing(vector);

        assertThat(Vectors.json(Frames.log((Tick) MessageReader.fromServer(catalog, bytes))))
                .isEqualTo(vector.get("log"));
    }

    private static byte[] controlsNothing(JsonNode vector) {
        assertThat(vector.get("name").stringValue()).isEqualTo("tick-self-none");
        ByteWriter out = new ByteWriter();
        TickWriter writer = new TickWriter(out);
        writer.begin(70002, 0, 0);
        writer.self(null, 0, 42, 0);
        writer.end();
        assertThat(out.toBytes()).isEqualTo(Vectors.bytes("02 72110100 00  03 05 00 00 2a00 00"));
        return out.toBytes();
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource
    void debug(JsonNode vector) {
        ByteWriter block = new ByteWriter();
        block.u8(vector.get("subType").intValue());
        block.blob(Vectors.bytes(vector.get("payload")), 1024);

        DebugInfo part =
                DebugReader.read(new ByteReader(block.toBytes())).parts().get(0);

        assertThat(Vectors.json(shown(part))).isEqualTo(vector.get("decoded"));
        ByteWriter out = new ByteWriter();
        TickWriter writer = new TickWriter(out);
        writer.begin(0, 0, 0);
        writer.debug(part);
        writer.end();
        assertThat(Vectors.hex(out.toBytes()))
                .isEqualTo("02000000000006%02x%s", block.length(), Vectors.hex(block.toBytes()));
    }

    private static Map<String, Object> shown(DebugInfo part) {
        if (part instanceof DebugInfo.Cells cells) {
            Map<String, Object> shown = Vectors.object("cellM", Vectors.bits(cells.side()));
            for (int axis = 0; axis < 3; axis++) {
                shown.put(
                        "origin" + "XYZ".charAt(axis),
                        Vectors.bits(cells.origin().get(axis)));
                shown.put("dim" + "XYZ".charAt(axis), cells.counts().get(axis));
            }
            return shown;
        }
        if (part instanceof DebugInfo.World world) {
            return Vectors.object(
                    "shape",
                    "World",
                    "flags",
                    world.flags(),
                    "cursor",
                    HexFormat.of().toHexDigits(world.cursor()));
        }
        if (!(part instanceof DebugInfo.Sphere sphere)) throw Vectors.unhandled(part);
        DebugInfo.Window window = sphere.window();
        Map<String, Object> shown = Vectors.object("shape", "Sphere", "flags", sphere.flags(), "level", sphere.level());
        shown.put("anchor", Vectors.flat(sphere.centre()));
        shown.put("radiusM", Vectors.bits(sphere.radius()));
        shown.put("slackM", Vectors.bits(sphere.slack()));
        shown.put(
                "window",
                Stream.concat(window.lowestCell().stream(), Stream.of(window.width()))
                        .toList());
        shown.put("rows", window.rows().stream().map(Long::toHexString).toList());
        return shown;
    }
}
