package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** The corners of the codecs that the vectors leave out. */
class CodecsTest {
    @Test
    void everyHalfFloatComesBackAndEveryTieGoesToEven() {
        for (int code = 0; code < 0x7c00; code++) {
            double value = CodecMath.decodeF16(code);
            double tie = (value + (code == 0x7bff ? 65536 : CodecMath.decodeF16(code + 1))) / 2;
            int[] codes = DoubleStream.of(value, -value, Math.nextDown(tie), tie, Math.nextUp(tie))
                    .mapToInt(CodecMath::encodeF16)
                    .toArray();

            assertThat(codes).isEqualTo(new int[] {code, code | 0x8000, code, code + (code & 1), code + 1});
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"t":"quant","bits":32,"min":[0],"max":[4294967296]} | 1e99 | ffffffff | 4294967295
            {"t":"unorm","bits":32} | 2 | ffffffff | 1
            {"t":"snorm","bits":32} | -Infinity | 01000080 | -1
            {"t":"snorm","bits":24} | NaN | 000000 | 0
            {"t":"angle","bits":32} | 3.141592653589793 | 00000080 | -3.141592653589793
            {"t":"angle","bits":24} | -Infinity | 000000 | 0
            {"t":"f32"} | NaN | 0000c07f | NaN
            """)
    void anExtremeHasItsBytes(String declaration, double value, String hex, double decoded) {
        CatalogCodec codec = Vectors.codec(JsonMapper.shared().readTree(declaration));
        ByteWriter out = new ByteWriter();

        Values.write(codec, out, value);

        assertThat(Vectors.hex(out.toBytes())).isEqualTo(hex);
        assertThat(Values.read(codec, new ByteReader(out.toBytes()), 0)).isEqualTo(decoded);
    }

    @ParameterizedTest
    @CsvSource({
        "U8, 256",
        "U8, -1",
        "I8, 128",
        "I8, -129",
        "U16, 0.5",
        "U32, 4294967296",
        "VARI, 2147483648",
        "VARU, NaN"
    })
    void anIntegerNeverWraps(CodecKind kind, double value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CatalogCodec.plain(kind).encode(value, 0));
    }

    @Test
    void aValueThatCantBeSentIsNamed() {
        Map<String, Object> steer = Map.of("boost", true, "stance", "Idle", "heading", 0, "note", "", "speed", 1);
        Map.of("note", "é".repeat(9), "stance", 3, "boost", "yes").forEach((name, value) -> {
            Map<String, Object> values = new HashMap<>(steer);
            values.put(name, value);

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Vectors.SINK.command(16).section().write(new ByteWriter(), values))
                    .withMessageStartingWith(name + ": ");
        });
    }

    @Test
    void sectionsShareNoPackAndSpareBitsAreIgnored() {
        Section section = Section.of(List.of(new CatalogField("on", CatalogCodec.plain(CodecKind.BOOL))));
        ByteWriter out = new ByteWriter();
        ByteReader in = new ByteReader(Vectors.bytes("ff fe"));

        section.write(out, section.read(in, 0));
        section.write(out, section.read(in, 0));

        assertThat(out.toBytes()).containsExactly(1, 0);
    }

    @Test
    void thePreambleSpellsTyp2() {
        assertThat(new ByteReader("TYP2".getBytes(UTF_8)).u32()).isEqualTo(TcpFraming.PREAMBLE);
    }
}
