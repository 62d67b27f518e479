package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The files under {@code vectors/catalog}, and their ways of writing values. */
final class Vectors {
    static final Path FOLDER = Path.of(System.getProperty("tickwire.root"), "vectors/catalog");
    static final Catalog SINK = catalog("catalog-kitchen-sink");

    /** The protocol's own example. */
    static final String DEMO = """
            {"protocol":{"major":2,"minor":0},"app":{"name":"Demo","revision":1},"tick":{"periodUs":50000,"pingHz":4},\
            "limits":{"frameBytes":262144,"clientMessageBytes":1024,"resumeGraceMs":0},"sessionKinds":[],\
            "archetypes":[{"idx":0,"name":"Ship","groups":["main"],"position":{"kind":"motion","model":"linear",\
            "pos":{"t":"pos2","bits":16,"min":[0,0],"max":[1024,1024]},"vel":{"t":"vel2","bits":16,"quantaDiv":16}},\
            "fields":[{"name":"team","codec":{"t":"u8"},"onEnter":true},\
            {"name":"lit","codec":{"t":"bool"},"group":"main"},{"name":"mode","codec":{"t":"bits","n":3},"group":"main"},\
            {"name":"hp","codec":{"t":"unorm","bits":8},"group":"main"}]}],\
            "enums":{},"events":[],"commands":[],"grids":[],"metrics":[]}""";

    private Vectors() {}

    static byte[] file(String name) {
        try {
            return Files.readAllBytes(FOLDER.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<JsonNode> lines(String name) {
        return new String(file(name + ".jsonl"), UTF_8)
                .lines()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    static Catalog catalog(String name) {
        return CatalogReader.read(file(name + ".bin"));
    }

    static CatalogCodec codec(JsonNode declaration) {
        return new FieldReader(1024, Map.of())
                .codec(new JsonPlace(declaration, "codec"), EnumSet.allOf(CodecKind.class), "a test");
    }

    static Archetype archetype(Catalog catalog, String name) {
        return catalog.archetypes().stream()
                .filter(it -> it.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    static <T extends Catalog.Indexed> T named(List<T> entries, JsonNode name) {
        return entries.stream()
                .filter(it -> it.name().equals(name.stringValue()))
                .findAny()
                .orElseThrow();
    }

    static AssertionError unhandled(Object kind) {
        return new AssertionError("no test handles " + kind);
    }

    static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    static byte[] bytes(JsonNode hex) {
        return bytes(hex.stringValue());
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    /** Reads a plain JSON number, or a double's bits. */
    static double number(JsonNode node) {
        if (node.isNumber()) return node.doubleValue();
        String bits = node.stringValue();
        return bits.equals("nan") ? Double.NaN : Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(bits));
    }

    static double[] numbers(JsonNode node) {
        return (node.isValueNode() ? Stream.of(node) : node.valueStream())
                .mapToDouble(Vectors::number)
                .toArray();
    }

    /** Only the one NaN that decoding may give is "nan". */
    static String bits(double value) {
        long bits = Double.doubleToRawLongBits(value);
        return bits == 0x7ff8000000000000L ? "nan" : HexFormat.of().toHexDigits(bits);
    }

    /** Returns the bits of every number in a value, in order. */
    static List<String> flat(Object value) {
        if (value instanceof double[] array)
            return DoubleStream.of(array).mapToObj(Vectors::bits).toList();
        if (value instanceof List<?> items)
            return items.stream().flatMap(item -> flat(item).stream()).toList();
        return List.of(bits(value instanceof Boolean on ? (on ? 1 : 0) : ((Number) value).doubleValue()));
    }

    /** Converts a vector's input into what {@link Values} takes. */
    static Object input(CatalogCodec codec, JsonNode node) {
        return switch (codec.kind()) {
            case STR -> new String(bytes(node), UTF_8);
            case BLOB, BYTES, UNKNOWN -> bytes(node);
            default -> input(codec, DoubleStream.of(numbers(node)).boxed().toList());
        };
    }

    private static Object input(CatalogCodec codec, List<Double> numbers) {
        if (codec.kind() == CodecKind.BOOL) return numbers.get(0) != 0;
        if (codec.kind() != CodecKind.LIST) return numbers.size() == 1 ? numbers.get(0) : numbers;
        int size = codec.of().kind().components();
        return IntStream.range(0, numbers.size() / size)
                .mapToObj(i -> input(codec.of(), numbers.subList(i * size, (i + 1) * size)))
                .toList();
    }

    static Map<String, Object> inputs(Section section, JsonNode values) {
        return section.fields().stream()
                .collect(Collectors.toMap(CatalogField::name, field -> input(field.codec(), values.get(field.name()))));
    }

    /** Shows a field's decoded value as a snapshot does. */
    static Object shown(CatalogField field, Object value) {
        if (field.enumeration() != null)
            return flat(field.enumeration().values().indexOf(value));
        if (value instanceof String text) return hex(text.getBytes(UTF_8));
        if (value instanceof byte[] bytes) return hex(bytes);
        if (field.codec().kind() == CodecKind.LIST)
            return object("count", ((List<?>) value).size(), "values", flat(value));
        return flat(value);
    }

    static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) object.put((String) keysAndValues[i], keysAndValues[i + 1]);
        return object;
    }

    /** Goes through text, so that equal numbers are equal nodes. Comparing whole trees leaves no key unchecked. */
    static JsonNode json(Object value) {
        return JsonMapper.shared().readTree(JsonMapper.shared().writeValueAsString(value));
    }
}
