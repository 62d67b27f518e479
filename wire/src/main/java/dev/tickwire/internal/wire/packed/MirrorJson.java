package dev.tickwire.internal.wire.packed;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Shows a mirror as JSON, in the shape of {@code after} in the vectors. */
public final class MirrorJson {
    private MirrorJson() {}

    public static ObjectNode of(PackedMirror mirror) {
        ObjectNode root = JsonMapper.shared().createObjectNode();
        root.set("tick", value(mirror.tick()));
        ArrayNode objects = root.put("ack", mirror.ack()).putArray("objects");
        for (PackedMirror.Held object : mirror.objects()) {
            objects.addObject().put("type", object.type()).set("fields", value(object.values()));
        }
        return root;
    }

    /** Converts a plain value. Bytes become hex, and a whole number loses its point. */
    public static JsonNode value(Object value) {
        JsonMapper json = JsonMapper.shared();
        if (value instanceof byte[] bytes) return json.stringNode(HexFormat.of().formatHex(bytes));
        if (value instanceof Number number && number.doubleValue() == number.intValue()) {
            return json.getNodeFactory().numberNode(number.intValue());
        }
        if (value instanceof List<?> items) {
            return json.createArrayNode()
                    .addAll(items.stream().map(MirrorJson::value).toList());
        }
        if (value instanceof Map<?, ?> fields) {
            ObjectNode node = json.createObjectNode();
            fields.forEach((name, field) -> node.set(name.toString(), value(field)));
            return node;
        }
        return json.valueToTree(value);
    }
}
