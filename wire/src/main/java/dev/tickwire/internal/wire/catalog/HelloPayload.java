package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Writes a client's join fields as HELLO's payload. A catalog doesn't describe them, so only the server can check them. */
public final class HelloPayload {
    private HelloPayload() {}

    /**
     * Returns a JSON object, or no bytes if there are no fields.
     *
     * @throws IllegalArgumentException if a value is of no type that a game can have, or there is too much
     */
    public static byte[] write(Map<String, ?> join) {
        if (join.isEmpty()) return new byte[0];
        byte[] json =
                JsonMapper.shared().writeValueAsString(plain(join, "join")).getBytes(UTF_8);
        if (json.length > Message.Hello.MAX_PAYLOAD_BYTES) {
            throw new IllegalArgumentException(
                    "The join fields take %d bytes as JSON, but the catalog wire carries at most %d."
                            .formatted(json.length, Message.Hello.MAX_PAYLOAD_BYTES));
        }
        return json;
    }

    private static @Nullable Object plain(@Nullable Object value, String path) {
        if (value == null || value instanceof Boolean || value instanceof String || value instanceof byte[])
            return value;
        if (value instanceof Enum<?> constant) return constant.name();
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            // With no point, a whole number suits an int too.
            return number.doubleValue() == number.intValue() ? (Object) number.intValue() : number;
        }
        if (value instanceof List<?> items)
            return items.stream().map(item -> plain(item, path + "[]")).toList();
        if (value instanceof Map<?, ?> record) {
            Map<String, @Nullable Object> fields = new TreeMap<>();
            record.forEach((name, field) ->
                    fields.put(String.valueOf(plain(name, path + "'s key")), plain(field, path + "." + name)));
            return fields;
        }
        throw new IllegalArgumentException(
                "%s is %s, but must be a Boolean, a finite Number, a String, an enum, a byte[], a List or a Map."
                        .formatted(path, value));
    }
}
