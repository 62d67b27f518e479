package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Utf8;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads join fields from a HELLO's payload, as the same plain values that a packed hello gives. */
public final class JoinPayload {
    private static final ObjectReader STRICT =
            JsonMapper.shared().reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
    private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,10}");

    private JoinPayload() {}

    /**
     * Reads a JSON object, or no bytes at all.
     *
     * @throws ProtocolException with code 1007, naming the field
     */
    public static Map<String, Object> read(List<Field> fields, byte[] payload) {
        try {
            return object(
                    fields, payload.length == 0 ? JsonMapper.shared().missingNode() : parse(Utf8.decode(payload)));
        } catch (JacksonException e) {
            throw ProtocolException.malformed("HELLO's payload is not JSON: send the join fields as one object");
        } catch (ProtocolException e) {
            throw e.in("HELLO's payload");
        }
    }

    private static JsonNode parse(String json) {
        try {
            return STRICT.readTree(json);
        } catch (JacksonException e) {
            // This throws in its turn if anything else is wrong.
            JsonMapper.shared().readTree(json);
            throw ProtocolException.malformed("an object has the same key twice");
        }
    }

    private static Map<String, Object> object(List<Field> fields, JsonNode node) {
        require(isAbsent(node) || node.isObject(), "an object");
        Map<String, Object> values = new LinkedHashMap<>();
        for (Field field : fields) {
            try {
                values.put(field.name(), value(field.codec(), field.isAngle(), node.path(field.name())));
            } catch (ProtocolException e) {
                throw e.in(field.name());
            }
        }
        return values;
    }

    private static Object value(Codec codec, boolean isAngle, JsonNode node) {
        if (codec instanceof Codec.RecordOf record) return object(record.fields(), node);
        if (codec instanceof Codec.ListOf list)
            return list.holds().mark(isAbsent(node) ? List.of() : items(list, isAngle, node));
        if (codec instanceof Codec.Bool) {
            require(isAbsent(node) || node.isBoolean(), "true or false");
            return node.booleanValue(false);
        }
        if (codec instanceof Codec.Choice choice) {
            if (isAbsent(node)) return choice.values().get(0);
            require(choice.values().contains(text(node)), "one of " + choice.values());
            return text(node);
        }
        if (codec instanceof Codec.Text cap) {
            String text = text(node);
            require(UTF_8.newEncoder().canEncode(text), "text with no half of a surrogate pair");
            require(text.getBytes(UTF_8).length <= cap.maxBytes(), "up to %d bytes of UTF-8".formatted(cap.maxBytes()));
            return text;
        }
        if (codec instanceof Codec.Bytes cap) return bytes(text(node), cap.maxBytes());
        return number(codec, isAngle, node);
    }

    private static List<Object> items(Codec.ListOf list, boolean isAngle, JsonNode node) {
        if (list.holds() == Holds.NULLABLE) return List.of(value(list.item(), isAngle, node));
        if (list.holds() == Holds.MAP) {
            require(
                    node.isObject() && node.size() <= list.maxItems(),
                    "an object of up to %d keys".formatted(list.maxItems()));
            return node.propertyStream()
                    .map(entry -> entry(list, entry.getKey(), entry.getValue()))
                    .toList();
        }
        require(
                node.isArray() && node.size() <= list.maxItems(),
                "an array of up to %d items".formatted(list.maxItems()));
        return node.valueStream().map(item -> value(list.item(), isAngle, item)).toList();
    }

    /** JSON's keys are all text, so an int is given as its digits. */
    private static Object entry(Codec.ListOf map, String key, JsonNode value) {
        boolean isInt = map.key().codec() instanceof Codec.Int32 || map.key().codec() instanceof Codec.RangedInt;
        ObjectNode entry = JsonMapper.shared().createObjectNode().set(Holds.VALUE, value);
        if (isInt && WHOLE.matcher(key).matches()) entry.put(Holds.KEY, Long.parseLong(key));
        else entry.put(Holds.KEY, key);
        return value(map.item(), false, entry);
    }

    private static Object number(Codec codec, boolean isAngle, JsonNode node) {
        double number = isAbsent(node) ? 0 : node.doubleValue(Double.NaN);
        require(Math.abs(number) <= Float.MAX_VALUE, "a number that a float can hold");
        if (codec instanceof Codec.Float32) return (double) (float) number;
        if (codec instanceof Codec.RangedNumber range) {
            if (isAngle) return range.value(range.storeAngle(number));
            require(
                    isAbsent(node) || (number >= range.min() && number <= range.max()),
                    "from %s to %s".formatted(range.min(), range.max()));
            return range.value(range.store(number));
        }
        Codec.RangedInt range = codec instanceof Codec.RangedInt declared ? declared : Codec.RangedInt.ANY;
        int clamped = Math.max(range.min(), Math.min(range.max(), (int) number));
        require(
                isAbsent(node) || clamped == number,
                "a whole number from %d to %d".formatted(range.min(), range.max()));
        return clamped;
    }

    private static byte[] bytes(String base64, int maxBytes) {
        try {
            byte[] bytes = Base64.getDecoder().decode(base64);
            require(bytes.length <= maxBytes, "up to %d bytes".formatted(maxBytes));
            return bytes;
        } catch (IllegalArgumentException e) {
            throw ProtocolException.malformed("must be base64");
        }
    }

    private static String text(JsonNode node) {
        require(isAbsent(node) || node.isString(), "a string");
        return isAbsent(node) ? "" : node.stringValue();
    }

    private static boolean isAbsent(JsonNode node) {
        return node.isMissingNode() || node.isNull();
    }

    private static void require(boolean holds, String expected) {
        if (!holds) throw ProtocolException.malformed("must be " + expected);
    }
}
