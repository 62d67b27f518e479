package dev.tickwire.acceptance;

import static java.util.stream.Collectors.toMap;

import dev.tickwire.client.Fields;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * The one form in which the oracle's, Java's and TypeScript's values are compared, and travel as JSON: maps, lists,
 * strings, booleans and doubles, with bytes as <code>{"hex": "00ff"}</code>.
 */
public final class Plain {
    private Plain() {}

    /** An object or an event. */
    public record Thing(String type, Object fields) {}

    public static Object of(Object value) {
        // JSON has no negative zero, and adding zero removes it.
        if (value instanceof Number number) return number.doubleValue() + 0.0;
        if (value instanceof byte[] bytes) return Map.of("hex", HexFormat.of().formatHex(bytes));
        if (value instanceof List<?> items) return items.stream().map(Plain::of).toList();
        if (value instanceof Fields record)
            return record.names().stream().collect(toMap(name -> name, name -> of(record.get(name))));
        if (!(value instanceof Map<?, ?> fields)) return value;
        Map<Object, Object> plain = new HashMap<>();
        fields.forEach((name, field) -> plain.put(name, of(field)));
        return plain;
    }

    /** Returns what the Java client takes as a param. */
    public static Object param(Object plain) {
        if (plain instanceof List<?> items)
            return items.stream().map(Plain::param).toList();
        if (!(plain instanceof Map<?, ?> fields)) return plain;
        return fields.containsKey("hex") ? bytes(plain) : params(plain);
    }

    public static Map<String, Object> params(Object plain) {
        Map<String, Object> params = new HashMap<>();
        ((Map<?, ?>) plain).forEach((name, field) -> params.put((String) name, param(field)));
        return params;
    }

    public static byte[] bytes(Object plain) {
        return HexFormat.of().parseHex((String) ((Map<?, ?>) plain).get("hex"));
    }
}
