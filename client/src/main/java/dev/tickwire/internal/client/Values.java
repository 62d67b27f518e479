package dev.tickwire.internal.client;

import dev.tickwire.client.Fields;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.MarkedList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Typed getters over plain values that nothing changes. */
sealed class Values implements Fields permits ObjectValues {
    /** What errors call these values, such as {@code instance.scores[]}. */
    final String path;

    final Map<String, Object> values;

    Values(String path, Map<String, Object> values) {
        this.path = path;
        this.values = values;
    }

    @Override
    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }

    @Override
    public @Nullable Object get(String name) {
        Object value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("%s has no field %s. Its fields are %s.".formatted(path, name, names()));
        }
        return expose(value, name);
    }

    @Override
    public boolean isNull(String name) {
        return get(name) == null;
    }

    @Override
    public boolean getBoolean(String name) {
        return as(Boolean.class, get(name), name);
    }

    @Override
    public int getInt(String name) {
        return as(Integer.class, get(name), name);
    }

    @Override
    public double getDouble(String name) {
        return as(Number.class, get(name), name).doubleValue();
    }

    @Override
    public String getString(String name) {
        return as(String.class, get(name), name);
    }

    @Override
    public <E extends Enum<E>> E getEnum(String name, Class<E> type) {
        String value = getString(name);
        try {
            return Enum.valueOf(type, value);
        } catch (IllegalArgumentException e) {
            String constants = Arrays.toString(type.getEnumConstants());
            throw new IllegalArgumentException(
                    "%s.%s is %s, but %s has only %s.".formatted(path, name, value, type.getSimpleName(), constants),
                    e);
        }
    }

    @Override
    public byte[] getBytes(String name) {
        return as(byte[].class, get(name), name);
    }

    @Override
    public Fields getRecord(String name) {
        return as(Fields.class, get(name), name);
    }

    @Override
    public <T> List<T> getList(String name, Class<T> itemType) {
        List<?> items = as(List.class, get(name), name);
        return items.stream().map(item -> asOrNull(itemType, item, name + "[]")).toList();
    }

    @Override
    public <K, V> Map<K, V> getMap(String name, Class<K> keyType, Class<V> valueType) {
        Map<?, ?> entries = as(Map.class, get(name), name);
        Map<K, V> map = new LinkedHashMap<>();
        entries.forEach((key, value) ->
                map.put(as(keyType, key, name + "[].key"), asOrNull(valueType, value, name + "[].value")));
        return Collections.unmodifiableMap(map);
    }

    @Override
    public String toString() {
        return names().stream().map(name -> name + "=" + show(get(name))).collect(Collectors.joining(", ", "{", "}"));
    }

    private static String show(@Nullable Object value) {
        if (value instanceof List<?> items)
            return items.stream().map(Values::show).toList().toString();
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> show(entry.getKey()) + "=" + show(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }

    @SuppressWarnings("unchecked") // The wire gives a record as a map by field name.
    private @Nullable Object expose(Object value, String name) {
        if (value instanceof byte[] bytes) return bytes.clone();
        if (value instanceof Map<?, ?> record) return new Values(path + "." + name, (Map<String, Object>) record);
        if (value instanceof MarkedList items) {
            if (items.holds() == Holds.MAP) return exposeMap(items, name);
            return items.isEmpty() ? null : expose(items.get(0), name);
        }
        if (value instanceof List<?> items)
            return items.stream().map(item -> expose(item, name + "[]")).toList();
        return value;
    }

    private Map<?, ?> exposeMap(List<Object> entries, String name) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object item : entries) {
            // A catalog has no field for a record with nothing in it.
            Map<?, ?> entry = item instanceof Map<?, ?> record ? record : Map.of();
            Object value = Objects.requireNonNullElse(entry.get(Holds.VALUE), Map.of());
            map.put(entry.get(Holds.KEY), expose(value, name + "[].value"));
        }
        return Collections.unmodifiableMap(map);
    }

    private <T> @Nullable T asOrNull(Class<T> type, @Nullable Object value, String name) {
        return value == null ? null : as(type, value, name);
    }

    private <T> T as(Class<T> type, @Nullable Object value, String name) {
        if (value == null) throw new IllegalArgumentException("%s.%s is null. Ask isNull first.".formatted(path, name));
        if (type.isInstance(value)) return type.cast(value);
        Class<?> found = Stream.<Class<?>>of(List.class, Map.class, Fields.class)
                .filter(kind -> kind.isInstance(value))
                .findAny()
                .orElse(value.getClass());
        String advice =
                found == Fields.class && type.isRecord() ? " Pass Fields.class, and read its parts by name." : "";
        throw new IllegalArgumentException("%s.%s is of type %s, not %s.%s"
                .formatted(path, name, found.getSimpleName(), type.getSimpleName(), advice));
    }
}
