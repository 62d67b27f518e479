package dev.tickwire.internal.wire;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads {@code schema.json}, passing over the keys that it doesn't know. */
public final class SchemaReader {
    private final JsonNode node;
    private final String path;

    private SchemaReader(JsonNode node, String path) {
        this.node = node;
        this.path = path;
    }

    /**
     * Reads a whole schema.
     *
     * @throws IllegalArgumentException naming the key or line that is wrong
     */
    public static Schema read(byte[] json) {
        try {
            JsonNode root = JsonMapper.shared().readTree(json);
            if (root.isMissingNode()) throw new IllegalArgumentException("the schema is empty");
            return new SchemaReader(root, "schema").schema();
        } catch (JacksonException e) {
            throw new IllegalArgumentException(JsonFaults.describe("schema", e), e);
        }
    }

    /** Reads one field's type. */
    public static Codec readCodec(JsonNode field) {
        return new SchemaReader(field, "field").codec();
    }

    private Schema schema() {
        return new Schema(
                get("game").text(),
                get("tickRate").integer(1, Integer.MAX_VALUE),
                get("sendRate").integer(1, Integer.MAX_VALUE),
                node.has("holdTicks") ? get("holdTicks").integer(0, Integer.MAX_VALUE) : 0,
                get("join").fields(),
                get("instance").fields(),
                get("player").fields(),
                get("owner").fields(),
                get("entities").named(SchemaReader::entityType),
                get("commands").named(SchemaReader::commandType));
    }

    private Schema.EntityType entityType() {
        return new Schema.EntityType(
                name(), node.path("event").booleanValue(false), get("fields").fields());
    }

    private Schema.CommandType commandType() {
        return new Schema.CommandType(name(), get("fields").fields());
    }

    private List<Field> fields() {
        return named(field -> new Field(
                field.name(),
                field.codec(),
                field.node.path("as").stringValue(null),
                field.node.path("guarded").booleanValue(false)));
    }

    private Codec codec() {
        boolean ranged = node.has("min") || node.has("max");
        return switch (get("type").text()) {
            case "bool" -> new Codec.Bool();
            case "int" -> ranged ? rangedInt() : new Codec.Int32();
            case "number" -> ranged ? rangedNumber() : new Codec.Float32();
            case "enum" -> {
                List<String> values = get("values").items(SchemaReader::text);
                yield checked(() -> new Codec.Choice(values, typeName()));
            }
            case "tick" -> new Codec.Tick();
            case "ref" -> new Codec.Ref();
            case "string" -> new Codec.Text(get("maxBytes").integer(0, Integer.MAX_VALUE));
            case "bytes" -> new Codec.Bytes(get("maxBytes").integer(0, Integer.MAX_VALUE));
            case "list" -> list();
            case "record" -> new Codec.RecordOf(get("fields").fields(), typeName());
            default -> throw get("type").wrong("bool, int, number, enum, tick, ref, string, bytes, list or record");
        };
    }

    private String typeName() {
        return node.path(SchemaWriter.TYPE_NAME).stringValue("");
    }

    private Codec list() {
        Codec item = get("of").codec();
        int maxItems = get("maxItems").integer(0, Integer.MAX_VALUE);
        Holds holds = Holds.of(node.path(Holds.JSON_KEY).stringValue(null));
        return checked(() -> new Codec.ListOf(item, maxItems, holds));
    }

    private Codec rangedInt() {
        int min = get("min").integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
        return new Codec.RangedInt(min, get("max").integer(min, Integer.MAX_VALUE));
    }

    private Codec rangedNumber() {
        double min = get("min").number();
        double max = get("max").number();
        int decimals = get("decimals").integer(0, Codec.RangedNumber.MAX_DECIMALS);
        return checked(() -> Codec.RangedNumber.of(min, max, decimals));
    }

    private Codec checked(Supplier<Codec> codec) {
        try {
            return codec.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(path + ": " + e.getMessage(), e);
        }
    }

    private <T> List<T> named(Function<SchemaReader, T> read) {
        Set<String> names = new HashSet<>();
        return items(item -> {
            if (!names.add(item.name())) throw item.get("name").wrong("a name that is not yet taken");
            return read.apply(item);
        });
    }

    private <T> List<T> items(Function<SchemaReader, T> read) {
        if (!node.isArray()) throw wrong("an array");
        return IntStream.range(0, node.size())
                .mapToObj(i -> read.apply(new SchemaReader(node.get(i), path + "[" + i + "]")))
                .toList();
    }

    private SchemaReader get(String key) {
        if (!node.isObject()) throw wrong("an object");
        return new SchemaReader(node.path(key), path + "." + key);
    }

    private String name() {
        return get("name").text();
    }

    private String text() {
        if (!node.isString()) throw wrong("a string");
        return node.stringValue();
    }

    private int integer(int min, int max) {
        if (!node.canConvertToInt() || node.intValue() < min || node.intValue() > max) {
            throw wrong("a whole number from %d to %d".formatted(min, max));
        }
        return node.intValue();
    }

    private double number() {
        if (!node.isNumber()) throw wrong("a number");
        return node.doubleValue();
    }

    private IllegalArgumentException wrong(String expected) {
        String found = node.isMissingNode() ? "missing" : "%.40s".formatted(node);
        return new IllegalArgumentException("%s is %s, but must be %s".formatted(path, found, expected));
    }
}
