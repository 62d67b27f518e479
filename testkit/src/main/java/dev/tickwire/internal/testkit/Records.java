package dev.tickwire.internal.testkit;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Entity;
import dev.tickwire.client.Fields;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Turns a game's own records into the plain values that a client sends, and those that it decodes back into records. */
public final class Records {
    private Records() {}

    /**
     * Writes values for one client.
     *
     * @param clockZero the instance's tick at which the client's clock began
     */
    public record Writer(ToIntFunction<Entity> references, long clockZero) {
        /** For join fields, which hold no reference or tick. */
        public static final Writer UNSEATED = new Writer(entity -> 0, 0);

        /** Takes a record, or a map by field name. */
        @SuppressWarnings("unchecked") // Both come out as maps by name.
        public Map<String, ?> fields(Object values) {
            return (Map<String, ?>) requireNonNull(plain(values, Object.class), "values");
        }

        /** What a record declares as a long is a tick of the instance's. In a test's own map it is only a number. */
        private @Nullable Object plain(@Nullable Object value, Type declared) {
            if (value == null) return declared instanceof Class<?> raw && Entity.class.isAssignableFrom(raw) ? 0 : null;
            if (value instanceof Entity entity) return references.applyAsInt(entity);
            if (value instanceof Long tick && declared != Object.class) {
                return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, (double) tick - clockZero));
            }
            if (value instanceof List<?> items)
                return items.stream()
                        .map(item -> plain(item, argument(declared, 0)))
                        .toList();
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            if (value instanceof Map<?, ?> map) {
                map.forEach((key, each) ->
                        entries.put(plain(key, argument(declared, 0)), plain(each, argument(declared, 1))));
            } else if (value instanceof Record record) {
                for (RecordComponent component : record.getClass().getRecordComponents())
                    entries.put(component.getName(), plain(valueOf(component, record), component.getGenericType()));
            } else {
                return value;
            }
            return entries;
        }
    }

    /** Reads the values that one client decoded. */
    public record Reader(IntFunction<@Nullable Entity> referents, long clockZero) {
        public <R> R record(Class<R> type, Fields fields) {
            RecordComponent[] components = type.getRecordComponents();
            @Nullable Object[] arguments = new Object[components.length];
            for (int i = 0; i < components.length; i++) {
                RecordComponent component = components[i];
                // The catalog wire leaves out a record that has no fields.
                arguments[i] = fields.names().contains(component.getName())
                        ? typed(component.getGenericType(), fields.get(component.getName()))
                        : record(component.getType(), fields);
            }
            return construct(type, arguments);
        }

        private @Nullable Object typed(Type type, @Nullable Object plain) {
            if (plain == null) return null;
            if (type instanceof ParameterizedType generic) return collection(generic, plain);
            Class<?> raw = (Class<?>) type;
            if (plain instanceof Fields fields) return record(raw, fields);
            if (raw.isEnum()) return constant(raw, plain);
            if (!(plain instanceof Number number)) return plain;
            if (raw == float.class || raw == Float.class) return number.floatValue();
            if (raw == double.class || raw == Double.class) return number.doubleValue();
            if (raw == long.class || raw == Long.class) return clockZero + number.longValue();
            return raw == int.class || raw == Integer.class ? plain : referents.apply(number.intValue());
        }

        private @Nullable Object collection(ParameterizedType type, Object plain) {
            if (plain instanceof List<?> items)
                return items.stream()
                        .map(item -> typed(argument(type, 0), item))
                        .toList();
            if (!(plain instanceof Map<?, ?> map)) return typed(type.getRawType(), plain);
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, value) -> entries.put(typed(argument(type, 0), key), typed(argument(type, 1), value)));
            return entries;
        }
    }

    private static Type argument(Type collection, int index) {
        return collection instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    private static Object constant(Class<?> type, Object name) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static @Nullable Object valueOf(RecordComponent component, Record record) {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        try {
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw failure(record.getClass(), e);
        }
    }

    private static <R> R construct(Class<R> type, @Nullable Object[] arguments) {
        try {
            Constructor<R> constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw failure(type, e);
        }
    }

    private static RuntimeException failure(Class<?> type, ReflectiveOperationException e) {
        return new IllegalArgumentException(
                "The record %s threw. Use a map of its fields, or the event's name.".formatted(type.getSimpleName()),
                e instanceof InvocationTargetException ? e.getCause() : e);
    }
}
