package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.client.Wire;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.HelloPayload;
import dev.tickwire.internal.wire.catalog.JoinPayload;
import dev.tickwire.internal.wire.catalog.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Makes a client's join fields from those that the user gave, and makes up the rest. They are checked as a server checks
 * a catalog client's, so a value is never clamped or cut to fit.
 *
 * @param schema null if there is none, and then only the given fields are sent
 */
record JoinFields(@Nullable Schema schema, Wire wire, Map<String, String> given) {
    private static final JsonMapper JSON = JsonMapper.shared();

    /** Throws an {@link IllegalArgumentException} that names a given field that doesn't fit. */
    Map<String, ?> make(int number, String name, RandomGenerator random) {
        List<Field> fields = schema == null ? List.of() : schema.join();
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        given.forEach((field, text) -> values.put(field, parse(field, JoinOptions.numbered(text, number))));
        for (Field field : fields) {
            if (given.containsKey(field.name())) continue;
            values.put(field.name(), madeUp(field, name, random));
            // A field that is left out is its zero, which takes no room.
            if (wire == Wire.CATALOG
                    && JSON.writeValueAsString(values).getBytes(UTF_8).length > Message.Hello.MAX_PAYLOAD_BYTES) {
                values.remove(field.name());
            }
        }
        byte[] json = wire == Wire.CATALOG ? HelloPayload.write(values) : JSON.writeValueAsBytes(values);
        try {
            Map<String, Object> checked = JoinPayload.read(fields, json);
            return wire == Wire.CATALOG ? values : checked;
        } catch (ProtocolException e) {
            throw new IllegalArgumentException(e.reason().replaceFirst("^HELLO's payload: ", ""), e);
        }
    }

    /** Lists stay empty and nullable values null: they tend to be a host's settings, or to choose a pool. */
    private static @Nullable Object madeUp(Field field, String name, RandomGenerator random) {
        Codec codec = field.codec();
        if (codec instanceof Codec.Text text) return name.substring(Math.max(0, name.length() - text.maxBytes()));
        if (codec instanceof Codec.ListOf || codec instanceof Codec.Bytes) return null;
        if (!(codec instanceof Codec.RecordOf record) || RandomValues.isRotation(field)) {
            return new RandomValues(random, 0, () -> 0).of(field);
        }
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        record.fields().forEach(inner -> values.put(inner.name(), madeUp(inner, name, random)));
        return values;
    }

    private @Nullable Object parse(String name, String text) {
        Codec codec = schema == null ? null : find(schema.join(), name).codec();
        if (codec instanceof Codec.ListOf list && list.holds() == Holds.NULLABLE) {
            if (text.equals("null")) return null;
            codec = list.item();
        }
        if (codec instanceof Codec.Text || codec instanceof Codec.Choice || codec instanceof Codec.Bytes) return text;
        try {
            Object value = JSON.readValue(text, Object.class);
            if (codec != null) requireKnownFields(codec, value);
            return value;
        } catch (JacksonException notJson) {
            // The check that follows says what it should have been.
            return text;
        }
    }

    /** A server would pass over a misspelt name. */
    private static void requireKnownFields(Codec codec, @Nullable Object value) {
        if (codec instanceof Codec.RecordOf record && value instanceof Map<?, ?> values) {
            values.forEach((name, inner) ->
                    requireKnownFields(find(record.fields(), name).codec(), inner));
        } else if (codec instanceof Codec.ListOf list) {
            if (list.holds() == Holds.NULLABLE) requireKnownFields(list.item(), value);
            else if (value instanceof List<?> items) items.forEach(item -> requireKnownFields(list.item(), item));
            else if (list.holds() == Holds.MAP && value instanceof Map<?, ?> map) {
                map.values().forEach(item -> requireKnownFields(list.value().codec(), item));
            }
        }
    }

    private static Field find(List<Field> fields, Object name) {
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("there is no field %s. The fields are %s."
                        .formatted(name, fields.stream().map(Field::name).toList())));
    }
}
