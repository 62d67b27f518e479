package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import dev.tickwire.internal.wire.catalog.Catalog.EventType;
import dev.tickwire.internal.wire.catalog.Catalog.Grid;
import dev.tickwire.internal.wire.catalog.Catalog.Group;
import dev.tickwire.internal.wire.catalog.Catalog.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class CatalogWriterTest {
    private static final CatalogCodec U8 = CatalogCodec.plain(CodecKind.U8);

    static List<JsonNode> catalogs() {
        return Vectors.lines("catalogs");
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource("catalogs")
    void aVectorIsWrittenAgainByteForByte(JsonNode vector) {
        byte[] json = Vectors.file(vector.get("file").stringValue());

        assertThat(CatalogWriter.write(CatalogReader.read(json)))
                .isEqualTo(json)
                .hasSize(vector.get("byteCount").intValue());
        assertThat(HexFormat.of().toHexDigits(CanonicalJson.hash(json)))
                .isEqualTo(vector.get("hash").stringValue());
    }

    /** The vectors are older than the rule that a catalog with an event lists EventsLost. */
    @ParameterizedTest(name = "line {index}")
    @MethodSource("catalogs")
    void declarationsInAnyOrderGiveTheSameBytes(JsonNode vector) {
        byte[] json = Vectors.file(vector.get("file").stringValue());
        String expected = new String(json, UTF_8).replace("\"events\":[", """
                "events":[{"idx":0,"name":"EventsLost","scope":"session","fields":[{"name":"count","codec":{"t":"varu"}}]},""");

        for (int seed = 0; seed < 10; seed++) {
            assertThat(text(redeclared(CatalogReader.read(json), new Random(seed))))
                    .isEqualTo(expected);
        }
    }

    @Test
    void theProtocolsExampleHasItsBytesAndHash() {
        Position position = new Position(
                true,
                CatalogCodec.bounded(16, List.of(0.0, 0.0), List.of(1024.0, 1024.0)),
                CatalogCodec.vel(2, 16, 16));
        List<CatalogField> main = List.of(
                new CatalogField("hp", CatalogCodec.sized(CodecKind.UNORM, 8)),
                new CatalogField("mode", CatalogCodec.sized(CodecKind.BITS, 3)),
                new CatalogField("lit", CatalogCodec.plain(CodecKind.BOOL)));

        String json = text(demo().archetype(
                        "Ship", position, List.of(new CatalogField("team", U8)), Map.of("main", main), Map.of()));

        assertThat(json).isEqualTo(Vectors.DEMO).hasSize(696);
        assertThat(CanonicalJson.hash(json.getBytes(UTF_8))).isEqualTo(0x7c3b31ddeeb3109fL);
        assertThat(CanonicalJson.hash(new byte[] {'a'})).isEqualTo(0xaf63dc4c8601ec8cL);
    }

    @Test
    void gridsAndLabelsFollowTheArchetypesFinalOrder() {
        Catalog catalog = demo().archetype("a", null, List.of(), Map.of(), Map.of())
                .archetype("Z", null, List.of(), Map.of(), Map.of())
                .builtInMetric(BuiltIns.ARCHETYPE_ENTITIES, List.of())
                .grid("", List.of(0.0, 0.0, 0.0), 1, List.of(1, 1, 1), List.of())
                .grid("", List.of(0.0, 0.0), 10, List.of(2, 2), List.of("Z"))
                .grid("", List.of(0.0, 0.0), 9, List.of(2, 2), List.of("a", "Z"))
                .grid("", List.of(0.0, 0.0), 9, List.of(2, 2), List.of("a"))
                .build();

        assertThat(catalog.metrics().get(0).labels()).containsExactly("Z", "a");
        assertThat(catalog.grids())
                .map(Grid::archetypes)
                .containsExactly(List.of(1), List.of(1, 0), List.of(0), List.of());
    }

    @Test
    void aBadDeclarationIsNamed() {
        CatalogField endless = new CatalogField("x", CatalogCodec.bounded(8, List.of(0.0), List.of(1 / 0.0)));
        List<CatalogField> clashing = Stream.of("a", "b")
                .map(name -> new CatalogField(name, U8, new CatalogField.Enumeration("Kind", List.of(name)), null))
                .toList();

        assertThatIllegalArgumentException()
                .isThrownBy(demo().command("Go", false, null, List.of(endless))::build)
                .withMessage(
                        "catalog.commands[Go].fields[x].codec.max[0] is \"Infinity\", but must be a finite number");
        assertThatIllegalArgumentException()
                .isThrownBy(demo().event("Hit", "known", clashing)::build)
                .withMessage("two different enums are named Kind");
        assertThatIllegalArgumentException()
                .isThrownBy(demo().grid("", List.of(0.0, 0.0), 1, List.of(1, 1), List.of("Ship"))::build)
                .withMessage("a grid counts Ship, which is not an archetype");
    }

    @ParameterizedTest
    @CsvSource({
        "8192, 8192",
        "0.5, 0.5",
        "0.0001, 0.0001",
        "0.00001, 1E-05",
        "0x1p-14, 6.103515625E-05",
        "1.5e17, 1.5E+17",
        "1e16, 10000000000000000",
        "1e17, 1E+17",
        "0, 0",
        "-0.0, -0",
        "-0.1, -0.1",
        "2e23, 2E+23",
        "1e23, 1E+23",
        "0x1p-44, 5.684341886080802E-14",
        "2.82879384806159E17, 2.82879384806159E+17",
        "4.9e-324, 5E-324",
        "1.7976931348623157e308, 1.7976931348623157E+308"
    })
    void aRealHasItsFewestDigits(String value, String written) {
        assertThat(CanonicalJson.real(Double.parseDouble(value))).isEqualTo(written);
    }

    @Test
    void aStringIsPureAscii() {
        assertThat(CanonicalJson.string("\\\b\t\n\f\r\u0001\"&'+<>`/~\u007fé😀").replace("\\u", "%"))
                .isEqualTo("\"\\\\\\b\\t\\n\\f\\r%0001%0022%0026%0027%002B%003C%003E%0060/~%007F%00E9%D83D%DE00\"");
    }

    private static CatalogBuilder demo() {
        return new CatalogBuilder(
                new Catalog.App("Demo", 1), new Catalog.Timing(50_000, 4), new Catalog.Limits(262_144, 1024, 0));
    }

    private static String text(CatalogBuilder builder) {
        return new String(CatalogWriter.write(builder.build()), UTF_8);
    }

    private static CatalogBuilder redeclared(Catalog from, Random random) {
        CatalogBuilder to = new CatalogBuilder(from.app(), from.tick(), from.limits());
        shuffled(from.sessionKinds(), random).forEach(to::sessionKind);
        for (Archetype it : shuffled(from.archetypes(), random)) {
            to.archetype(
                    it.name(),
                    it.position(),
                    shuffled(it.enter().fields(), random),
                    groups(it.groups(), random),
                    groups(it.ownerGroups(), random));
        }
        for (EventType it : shuffled(from.events(), random))
            to.event(it.name(), it.scope(), shuffled(it.section().fields(), random));
        for (CommandType it : shuffled(from.commands(), random)) {
            if (it.idx() == 0)
                to.clientRegion(it.section().fields().get(2).codec().of());
            else
                to.command(
                        it.name(), it.latest(), it.rate(), shuffled(it.section().fields(), random));
        }
        for (Grid it : from.grids()) {
            to.grid(
                    "",
                    it.origin(),
                    it.cell(),
                    it.dims(),
                    it.archetypes().stream()
                            .map(idx -> from.archetype(idx).name())
                            .toList());
        }
        for (Metric it : shuffled(from.metrics(), random)) {
            if (it.idx() < 32) to.builtInMetric(it.name(), it.labels());
            else to.metric(it.name(), it.unit(), it.codec(), it.perSession(), it.counter(), it.labels());
        }
        return to;
    }

    private static Map<String, List<CatalogField>> groups(List<Group> groups, Random random) {
        Map<String, List<CatalogField>> byName = new LinkedHashMap<>();
        shuffled(groups, random)
                .forEach(group ->
                        byName.put(group.name(), shuffled(group.section().fields(), random)));
        return byName;
    }

    private static <T> List<T> shuffled(List<T> items, Random random) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}
