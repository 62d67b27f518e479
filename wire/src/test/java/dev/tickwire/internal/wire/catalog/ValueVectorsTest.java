package dev.tickwire.internal.wire.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The vectors of primitives, codecs and sections. */
class ValueVectorsTest {
    private final ByteWriter out = new ByteWriter();

    static List<JsonNode> codecs() {
        return Vectors.lines("codecs");
    }

    static List<JsonNode> literals() {
        return Vectors.lines("literals");
    }

    static List<JsonNode> sections() {
        return Vectors.lines("sections");
    }

    @Test
    void everyFileHasItsTest() throws IOException {
        try (Stream<Path> files = Files.list(Vectors.FOLDER)) {
            assertThat(files.map(file -> file.getFileName().toString()).filter(name -> name.endsWith(".jsonl")))
                    .map(name -> name.replace(".jsonl", ""))
                    .containsExactlyInAnyOrder(
                            "catalogs",
                            "codecs",
                            "debug",
                            "literals",
                            "messages",
                            "motion",
                            "sections",
                            "streams",
                            "ticks");
        }
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource
    void codecs(JsonNode vector) {
        CatalogCodec codec = Vectors.codec(vector.get("codec"));
        Position moving = vector.has("positionStep") ? moving(codec, vector.get("positionStep")) : null;
        assertThat(vector.get("cases").values()).isNotEmpty().allSatisfy(example -> {
            String given = example.propertyNames().iterator().next();
            out.clear();
            switch (given) {
                case "wire" -> out.raw(Vectors.bytes(example.get(given)));
                case "input", "text", "bytes" -> write(codec, moving, example.get(given));
                default -> throw Vectors.unhandled(example);
            }
            ByteReader in = new ByteReader(out.toBytes());
            Object value = moving == null
                    ? Values.read(codec, in, vector.path("frameTick").longValue(0))
                    : IntStream.range(0, moving.axes())
                            .mapToObj(axis -> moving.decodeVelocity(codec.readCode(in), axis))
                            .toList();
            in.expectEnd();

            Map<String, Object> seen = Vectors.object(given, example.get(given), "length", out.length());
            if (value instanceof String || value instanceof byte[]) {
                seen.put(given, Vectors.shown(new CatalogField("v", codec), value));
            } else {
                seen.put("decoded", Vectors.flat(value));
            }
            if (codec.kind() == CodecKind.LIST) seen.put("count", ((List<?>) value).size());
            assertThat(Vectors.json(seen)).isEqualTo(example);
        });
    }

    private void write(CatalogCodec codec, Position moving, JsonNode input) {
        if (moving == null) {
            Values.write(codec, out, Vectors.input(codec, input));
            return;
        }
        double[] velocity = Vectors.numbers(input);
        for (int axis = 0; axis < velocity.length; axis++)
            codec.writeCode(out, moving.encodeVelocity(velocity[axis], axis));
    }

    private static Position moving(CatalogCodec vel, JsonNode steps) {
        List<Double> max = DoubleStream.of(Vectors.numbers(steps))
                .mapToObj(step -> step * 256)
                .toList();
        return new Position(true, CatalogCodec.bounded(8, Collections.nCopies(max.size(), 0.0), max), vel);
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource
    void literals(JsonNode vector) {
        assertThat(vector.get("cases").values()).isNotEmpty().allSatisfy(example -> {
            out.clear();
            switch (vector.get("name").stringValue()) {
                case "varu" -> primitive(example, value -> out.varu(value), ByteReader::varu);
                case "vari" -> primitive(example, value -> out.vari(value.intValue()), in -> (long) in.vari());
                case "i24" -> primitive(example, value -> out.fixed(value.intValue(), 24), in -> (long) in.signed(24));
                case "utf8-truncate" -> {
                    String text = Utf8.decode(Vectors.bytes(example.get("text")));
                    assertThat(Utf8.encode(text, example.get("maxBytes").intValue()))
                            .isEqualTo(Vectors.bytes(example.get("result")));
                }
                case "stream-framing" -> {
                    example.get("messages")
                            .valueStream()
                            .map(Vectors::bytes)
                            .forEach(message -> TcpFraming.write(out, message, message.length));
                    assertThat(out.toBytes()).isEqualTo(Vectors.bytes(example.get("wire")));
                }
                case "round" ->
                    assertThat(CodecMath.round(Vectors.number(example.get("input"))))
                            .isEqualTo(example.get("result").doubleValue());
                case "codes" -> code(example);
                default -> throw Vectors.unhandled(vector.get("name"));
            }
        });
    }

    private void primitive(JsonNode example, Consumer<Long> write, Function<ByteReader, Long> read) {
        write.accept(example.get("value").longValue());
        assertThat(out.toBytes()).isEqualTo(Vectors.bytes(example.get("wire")));
        assertThat(read.apply(new ByteReader(out.toBytes())))
                .isEqualTo(example.get("value").longValue());
    }

    private static void code(JsonNode example) {
        CatalogCodec codec = Vectors.codec(example.get("codec"));
        Position moving = example.has("positionStep") ? moving(codec, example.get("positionStep")) : null;
        int code = example.get("code").intValue();
        if (example.has("input")) {
            double input = Vectors.number(example.get("input"));
            assertThat(moving == null ? codec.encode(input, 0) : moving.encodeVelocity(input, 0))
                    .isEqualTo(code);
        } else {
            long tick = example.path("frameTick").longValue(0);
            assertThat(Vectors.bits(moving == null ? codec.decode(code, 0, tick) : moving.decodeVelocity(code, 0)))
                    .isEqualTo(example.get("decoded").stringValue());
        }
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource
    void sections(JsonNode vector) {
        List<CatalogField> fields = vector.get("fields")
                .valueStream()
                .map(field -> new CatalogField(field.get("name").stringValue(), Vectors.codec(field.get("codec"))))
                .toList();
        Section section = Section.of(fields.stream()
                .sorted(Comparator.comparing(CatalogField::name).reversed())
                .toList());
        assertThat(section.fields()).isEqualTo(fields);
        assertThat(vector.get("cases").values()).isNotEmpty().allSatisfy(example -> {
            JsonNode values = example.get("values");
            out.clear();
            section.write(out, Vectors.inputs(section, values));

            long pack = 0;
            for (JsonNode field : vector.get("fields")) {
                int offset = field.get("bitOffset").intValue();
                if (offset >= 0)
                    pack |= (long) Vectors.number(values.get(field.get("name").stringValue())) << offset;
            }
            for (int i = 0; i < vector.get("packBytes").intValue(); i++) {
                assertThat(out.buffer()[i]).isEqualTo((byte) (pack >>> (8 * i)));
            }
            Map<String, Object> read = section.read(new ByteReader(out.toBytes()), 0);
            read.replaceAll((name, value) -> Vectors.flat(value).get(0));
            assertThat(Vectors.json(Vectors.object("values", read, "length", out.length())))
                    .isEqualTo(example);
        });
    }
}
