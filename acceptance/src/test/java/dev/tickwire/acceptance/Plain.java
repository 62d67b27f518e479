package dev.tickwire.acceptance;

import static java.util.stream.Collectors.toMap;

import dev.tickwire.client.Fields;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.MarkedList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The one form in which the oracle's, Java's and TypeScript's values are compared, and travel as JSON: maps, lists,
 * strings, booleans and doubles, with bytes as <code>{"hex": "00ff"}</code>, a game's map as <code>{"entries":
 * [[key, value]]}</code> and an absent value as {@link #ABSENT}.
 */
public final class Plain {
    public static final Object ABSENT = Map.of("absent", true);

    private Plain() {}

    /** An object or an event. */
    public record Thing(String type, Object fields) {}

    public static Object of(Object value) {
        if (value == null) return ABSENT;
        if (value instanceof MarkedList items) {
            if (items.holds() == Holds.NULLABLE) return of(items.isEmpty() ? null : items.get(0));
            return entries(items.stream()
                    .map(item -> (Map<?, ?>) item)
                    .map(entry -> List.of(of(entry.get("key")), of(entry.get("value")))));
        }
        // JSON has no negative zero, and adding zero removes it.
        if (value instanceof Number number) return number.doubleValue() + 0.0;
        if (value instanceof byte[] bytes) return Map.of("hex", HexFormat.of().formatHex(bytes));
        if (value instanceof List<?> items) return items.stream().map(Plain::of).toList();
        if (value instanceof Fields record)
            return record.names().stream().collect(toMap(name -> name, name -> ofShown(record.get(name))));
        if (!(value instanceof Map<?, ?> fields)) return value;
        Map<Object, Object> plain = new HashMap<>();
        fields.forEach((name, field) -> plain.put(name, of(field)));
        return plain;
    }

    /** Among a client's values, a record is {@link Fields}, so a {@code Map} is a game's. */
    private static Object ofShown(Object value) {
        if (value instanceof List<?> items)
            return items.stream().map(Plain::ofShown).toList();
        if (!(value instanceof Map<?, ?> map)) return of(value);
        return entries(map.entrySet().stream().map(entry -> List.of(of(entry.getKey()), ofShown(entry.getValue()))));
    }

    public static Object entries(Stream<List<Object>> pairs) {
        return Map.of("entries", pairs.toList());
    }

    /** Returns what the Java client takes as a param. */
    public static Object param(Object plain) {
        if (plain instanceof List<?> items)
            return items.stream().map(Plain::param).toList();
        if (!(plain instanceof Map<?, ?> fields)) return plain;
        if (plain.equals(ABSENT)) return null;
        if (fields.get("entries") instanceof List<?> pairs) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Object pair : pairs) map.put(((List<?>) pair).get(0), param(((List<?>) pair).get(1)));
            return map;
        }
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
