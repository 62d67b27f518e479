package dev.tickwire.internal.wire;

import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a schema as {@code schema.json}. */
public final class SchemaWriter {
    /** The key for what the game calls an enum or a record. */
    public static final String TYPE_NAME = "typeName";

    private SchemaWriter() {}

    public static String toJson(Schema schema) {
        ObjectNode root = JsonMapper.shared().createObjectNode();
        root.put("game", schema.game()).put("tickRate", schema.tickRate()).put("sendRate", schema.sendRate());
        if (schema.holdTicks() > 0) root.put("holdTicks", schema.holdTicks());
        addFields(root.putArray("join"), schema.join());
        addFields(root.putArray("instance"), schema.instance());
        addFields(root.putArray("player"), schema.player());
        addFields(root.putArray("owner"), schema.owner());
        ArrayNode entities = root.putArray("entities");
        for (Schema.EntityType type : schema.entities()) {
            ObjectNode node = entities.addObject().put("name", type.name());
            if (type.event()) node.put("event", true);
            addFields(node.putArray("fields"), type.fields());
        }
        ArrayNode commands = root.putArray("commands");
        for (Schema.CommandType command : schema.commands()) {
            addFields(commands.addObject().put("name", command.name()).putArray("fields"), command.fields());
        }
        return root.toString();
    }

    private static void addFields(ArrayNode array, List<Field> fields) {
        for (Field field : fields) {
            ObjectNode node = array.addObject().put("name", field.name());
            putCodec(node, field.codec());
            if (field.hint() != null) node.put("as", field.hint());
            if (field.guarded()) node.put("guarded", true);
        }
    }

    private static void putCodec(ObjectNode node, Codec codec) {
        node.put("type", typeName(codec));
        if (codec instanceof Codec.RangedInt range) {
            node.put("min", range.min()).put("max", range.max());
        } else if (codec instanceof Codec.RangedNumber range) {
            node.put("min", range.min()).put("max", range.max()).put("decimals", range.decimals());
        } else if (codec instanceof Codec.Choice choice) {
            choice.values().forEach(node.putArray("values")::add);
            if (!choice.typeName().isEmpty()) node.put(TYPE_NAME, choice.typeName());
        } else if (codec instanceof Codec.Text text) {
            node.put("maxBytes", text.maxBytes());
        } else if (codec instanceof Codec.Bytes bytes) {
            node.put("maxBytes", bytes.maxBytes());
        } else if (codec instanceof Codec.ListOf list) {
            if (list.holds() != Holds.ITEMS)
                node.put(Holds.JSON_KEY, list.holds().word());
            putCodec(node.put("maxItems", list.maxItems()).putObject("of"), list.item());
        } else if (codec instanceof Codec.RecordOf record) {
            addFields(node.putArray("fields"), record.fields());
            if (!record.typeName().isEmpty()) node.put(TYPE_NAME, record.typeName());
        }
    }

    /** Returns a codec's {@code type}. */
    public static String typeName(Codec codec) {
        if (codec instanceof Codec.Bool) return "bool";
        if (codec instanceof Codec.Int32 || codec instanceof Codec.RangedInt) return "int";
        if (codec instanceof Codec.Float32 || codec instanceof Codec.RangedNumber) return "number";
        if (codec instanceof Codec.Choice) return "enum";
        if (codec instanceof Codec.Tick) return "tick";
        if (codec instanceof Codec.Ref) return "ref";
        if (codec instanceof Codec.Text) return "string";
        if (codec instanceof Codec.Bytes) return "bytes";
        return codec instanceof Codec.ListOf ? "list" : "record";
    }
}
