package dev.tickwire.acceptance.crosslanguage;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * The one form in which the oracle's, Java's and TypeScript's values are compared, and travel as JSON: maps, lists,
 * strings, booleans and doubles, with bytes as <code>{"hex": "00ff"}</code>.
 */
final class Plain {
    private Plain() {}

    /** An object or an event. */
    record Thing(String type, Object fields) {}

    static Object of(Object value) {
        // JSON has no negative zero, and adding zero removes it.
        if (value instanceof Number number) return number.doubleValue() + 0.0;
        if (value instanceof byte[] bytes) return Map.of("hex", HexFormat.of().formatHex(bytes));
        if (value instanceof List<?> items) return items.stream().map(Plain::of).toList();
        if (!(value instanceof Map<?, ?> fields)) return value;
        Map<Object, Object> plain = new HashMap<>();
        fields.forEach((name, field) -> plain.put(name, of(field)));
        return plain;
    }

    static byte[] bytes(Object plain) {
        return HexFormat.of().parseHex((String) ((Map<?, ?>) plain).get("hex"));
    }
}
