package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Moves the packed wire's tick fields, at any depth, from one clock to another. */
final class Ticks {
    private Ticks() {}

    static boolean areAmong(List<Field> fields) {
        return fields.stream().anyMatch(field -> field.codec().contains(Codec.Tick.class));
    }

    /** Returns a copy. A field that has no value gets none. */
    static Map<String, Object> shift(List<Field> fields, Map<?, ?> values, long by) {
        Map<String, Object> shifted = new LinkedHashMap<>();
        for (Field field : fields) {
            Object value = values.get(field.name());
            if (value != null) shifted.put(field.name(), shift(field.codec(), value, by));
        }
        return shifted;
    }

    private static Object shift(Codec codec, Object value, long by) {
        if (codec instanceof Codec.Tick) return (int) ((Integer) value + by);
        if (codec instanceof Codec.RecordOf record) return shift(record.fields(), (Map<?, ?>) value, by);
        if (!(codec instanceof Codec.ListOf list) || !codec.contains(Codec.Tick.class)) return value;
        return list.holds()
                .mark(((List<?>) value)
                        .stream().map(item -> shift(list.item(), item, by)).toList());
    }
}
