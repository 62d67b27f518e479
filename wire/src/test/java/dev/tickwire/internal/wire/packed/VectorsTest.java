package dev.tickwire.internal.wire.packed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.SchemaWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class VectorsTest {
    static Stream<JsonNode> values() {
        return Vectors.read("values").valueStream();
    }

    static List<String> games() {
        Stream<String> second = Stream.of("example", "kinds", "gaps", "numbers", "records", "edits", "trail");
        return Stream.concat(Stream.of("ships", "tiny", "additions"), second.map(name -> "packed2/" + name))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("values")
    void valuePacksToItsBitsAndBack(JsonNode vector) {
        Codec codec = SchemaReader.readCodec(vector.get("field"));
        String bits = vector.get("bits").stringValue();
        BitWriter out = new BitWriter();

        ValueWriter.write(out, codec, vector.get("input").numberValue(), "input");

        assertThat(out.lengthBits()).isEqualTo(bits.length());
        assertThat(out.toBytes()).isEqualTo(Vectors.bits(bits));
        Number decoded = (Number) ValueReader.SERVER.read(new BitReader(Vectors.bits(bits)), codec);
        assertThat(decoded.doubleValue()).isEqualTo(vector.get("decoded").doubleValue());
    }

    @ParameterizedTest
    @MethodSource("games")
    void schemaHashesAndSurvivesJson(String game) {
        Schema schema = Vectors.schema(game);

        assertThat(SchemaHash.text(schema))
                .isEqualTo(Vectors.read(game).get("hashText").stringValue());
        assertThat("%08x".formatted(SchemaHash.of(schema)))
                .isEqualTo(Vectors.read(game).get("hash").stringValue());
        assertThat(SchemaReader.read(SchemaWriter.toJson(schema).getBytes(UTF_8)))
                .isEqualTo(schema);
    }

    @ParameterizedTest
    @MethodSource("games")
    void handshakeGoesBothWays(String game) {
        PackedMessages messages = new PackedMessages(Vectors.schema(game), Vectors.revision(game));
        JsonNode hello = Vectors.read(game).get("hello");
        JsonNode welcome = Vectors.read(game).get("welcome");
        long instanceId = welcome.get("instance").longValue();

        assertThat(messages.hello(plain(hello.get("join")))).isEqualTo(Vectors.bytes(hello));
        assertThat(messages.readHello(Vectors.bytes(hello))).isEqualTo(plain(hello.get("join")));
        assertThat(messages.welcome((int) instanceId)).isEqualTo(Vectors.bytes(welcome));
        assertThat(messages.readWelcome(Vectors.bytes(welcome))).isEqualTo(instanceId);
    }

    @ParameterizedTest
    @MethodSource("games")
    void commandsGoBothWays(String game) {
        Schema schema = Vectors.schema(game);
        PackedMessages messages = new PackedMessages(schema, Vectors.revision(game));

        assertThat(Vectors.read(game).get("commands")).isNotEmpty().allSatisfy(command -> {
            String name = command.get("name").stringValue();
            assertThat(messages.cmd(name, plain(command.get("params")))).isEqualTo(Vectors.bytes(command));
            PackedMessages.Cmd read = messages.readCmd(Vectors.bytes(command));
            assertThat(schema.commands().get(read.index()).name()).isEqualTo(name);
            assertThat(read.params()).isEqualTo(plain(command.get("params")));
        });
    }

    @ParameterizedTest
    @MethodSource("games")
    void mirrorHoldsWhatEachUpdateLeaves(String game) {
        PackedMirror mirror = PackedMirror.of(Vectors.schema(game), Vectors.revision(game));

        assertThat(Vectors.read(game).get("updates")).isNotEmpty().allSatisfy(update -> {
            mirror.apply(Vectors.bytes(update));
            assertThat((Object) MirrorJson.of(mirror)).isEqualTo(update.get("after"));
        });
    }

    static Stream<JsonNode> badUpdates() {
        return Vectors.read("packed2/bad").get("cases").valueStream();
    }

    @ParameterizedTest
    @MethodSource("badUpdates")
    void aBadUpdateOfRevision2IsRefused(JsonNode vector) {
        PackedMirror mirror = PackedMirror.of(Vectors.schema("packed2/bad"), Revision.TWO);
        for (JsonNode good : vector.get("before")) mirror.apply(HexFormat.of().parseHex(good.stringValue()));

        assertThatThrownBy(
                        () -> mirror.apply(Vectors.bytes(vector)),
                        vector.get("name").stringValue())
                .isInstanceOf(ProtocolException.class);
    }

    private static Map<String, Object> plain(JsonNode fields) {
        return JsonMapper.shared().convertValue(fields, new TypeReference<>() {});
    }
}
