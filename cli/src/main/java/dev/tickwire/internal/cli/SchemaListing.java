package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.Hints;
import dev.tickwire.internal.wire.catalog.Position;
import dev.tickwire.internal.wire.catalog.Section;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.SchemaHash;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A game's fields, with the bits that each takes whole on the packed wire, and its codec on the catalog wire if that is known. */
final class SchemaListing {
    /** A length, a count or a reference is at least one group of a short. */
    private static final int SHORT_BITS = 8;

    private final Schema schema;
    private final @Nullable Catalog catalog;
    private final ObjectNode json = JsonMapper.shared().createObjectNode();

    SchemaListing(GameSource game) {
        schema = game.schema();
        catalog = game.catalog();
        json.put("game", schema.game()).put("tickRate", schema.tickRate()).put("sendRate", schema.sendRate());
        json.put("hash", HexFormat.of().toHexDigits(SchemaHash.of(schema))).putArray("tables");
        addTable("join", "", schema.join(), Map.of());
        addTable(Schema.INSTANCE, "", schema.instance(), codecsOfObject(Schema.INSTANCE));
        addTable(Schema.PLAYER, "", schema.player(), codecsOfObject(Schema.PLAYER));
        addTable("owner", "", schema.owner(), codecsOfObject(Schema.PLAYER));
        for (Schema.EntityType type : schema.entities()) {
            if (!type.event()) addTable("entity", type.name(), type.fields(), codecsOfObject(type.name()));
        }
        for (Schema.EntityType type : schema.entities()) {
            if (type.event()) addTable("event", type.name(), type.fields(), codecsOfEvent(type.name()));
        }
        for (Schema.CommandType command : schema.commands()) {
            addTable("command", command.name(), command.fields(), codecsOfCommand(command.name()));
        }
    }

    JsonNode json() {
        return json;
    }

    void print(PrintWriter out) {
        out.printf(
                "%s: %s and %s a second, hash %s%n",
                Terminal.line(schema.game()),
                Units.count(schema.tickRate(), "tick"),
                Units.count(schema.sendRate(), "update"),
                json.path("hash").asString());
        Table table =
                catalog == null ? new Table("Field", ">Bits", "Type") : new Table("Field", ">Bits", "Catalog", "Type");
        for (JsonNode group : json.path("tables")) {
            table.add(group.path("kind").asString() + " " + group.path("name").asString(""), bits(group));
            for (JsonNode field : group.path("fields")) {
                String name = "  " + field.path("path").asString();
                String type = field.path("type").asString()
                        + (field.has("as") ? ", as " + field.path("as").asString() : "")
                        + (field.has("secret") ? ", secret" : "");
                if (catalog == null) table.add(name, bits(field), type);
                else table.add(name, bits(field), field.path("catalog").asString(""), type);
            }
        }
        table.print(out);
    }

    private static String bits(JsonNode row) {
        String least = Units.grouped(row.path("minBits").asDouble());
        String most = Units.grouped(row.path("maxBits").asDouble());
        return least.equals(most) ? least : least + " to " + most;
    }

    private void addTable(String kind, String name, List<Field> fields, Map<String, String> codecs) {
        ObjectNode table = json.withArrayProperty("tables").addObject().put("kind", kind);
        if (!name.isEmpty()) table.put("name", name);
        putBits(table, new Codec.RecordOf(fields));
        ArrayNode rows = table.putArray("fields");
        fields.forEach(field -> addRows(rows, field.name(), field, codecs));
    }

    private static void addRows(ArrayNode rows, String path, Field field, Map<String, String> codecs) {
        ObjectNode row = rows.addObject().put("path", path).put("type", TypeWords.of(field.codec()));
        putBits(row, field.codec());
        if (field.hint() != null) row.put("as", field.hint());
        if (field.guarded()) row.put("secret", true);
        if (codecs.containsKey(path)) row.put("catalog", codecs.get(path));
        Codec codec = field.codec();
        if (codec instanceof Codec.ListOf list && list.holds() == Holds.NULLABLE) codec = list.item();
        if (codec instanceof Codec.ListOf list) addRows(rows, path + "[]", new Field("", list.item()), codecs);
        if (codec instanceof Codec.RecordOf record) {
            record.fields().forEach(inner -> addRows(rows, path + "." + inner.name(), inner, codecs));
        }
    }

    private static void putBits(ObjectNode row, Codec codec) {
        row.put("minBits", leastBits(codec)).put("maxBits", (long) PackedMessages.largestBits(codec));
    }

    private static long leastBits(Codec codec) {
        if (codec instanceof Codec.Scalar scalar) return scalar.widthBits();
        if (!(codec instanceof Codec.RecordOf record)) return SHORT_BITS;
        return record.fields().stream()
                .mapToLong(field -> leastBits(field.codec()))
                .sum();
    }

    private Map<String, String> codecsOfObject(String name) {
        Map<String, String> codecs = new HashMap<>();
        for (Catalog.Archetype type : catalog == null ? List.<Catalog.Archetype>of() : catalog.archetypes()) {
            if (!type.name().equals(name)) continue;
            addCodecs(codecs, type.enter(), UnaryOperator.identity());
            Stream.concat(type.groups().stream(), type.ownerGroups().stream())
                    .forEach(group -> addCodecs(codecs, group.section(), UnaryOperator.identity()));
            Position position = type.position();
            if (position != null) position.names().forEach(axis -> codecs.put(axis.name(), spell(position.pos())));
        }
        return codecs;
    }

    private Map<String, String> codecsOfEvent(String name) {
        return catalog == null ? Map.of() : codecsOf(catalog.events(), name, Catalog.EventType::section);
    }

    private Map<String, String> codecsOfCommand(String name) {
        return catalog == null ? Map.of() : codecsOf(catalog.commands(), name, Catalog.CommandType::section);
    }

    private static <T extends Catalog.Indexed> Map<String, String> codecsOf(
            List<T> types, String name, Function<T, Section> section) {
        Map<String, String> codecs = new HashMap<>();
        for (T type : types) {
            if (type.name().equals(name)) addCodecs(codecs, section.apply(type), UnaryOperator.identity());
        }
        return codecs;
    }

    /** Files each codec under the path that its field has in the listing. */
    private static void addCodecs(Map<String, String> codecs, Section section, UnaryOperator<String> pathOf) {
        for (CatalogField field : section.fields()) {
            String path = pathOf.apply(field.name());
            String itemPath = field.hints().holds().itemPath(path);
            codecs.putIfAbsent(path, spell(field.codec()));
            CatalogCodec item = field.codec().of();
            if (item != null) codecs.putIfAbsent(itemPath, spell(item));
            Hints.Items items = field.hints().items();
            if (items != null)
                addCodecs(
                        codecs,
                        items.section(),
                        name -> itemPath + name.substring(Math.min(name.length(), Hints.Items.NAME.length())));
        }
    }

    private static String spell(CatalogCodec codec) {
        int size = Math.max(codec.bits(), codec.n());
        return size == 0 ? codec.tag() : codec.tag() + " " + size;
    }
}
