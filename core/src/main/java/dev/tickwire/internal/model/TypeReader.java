package dev.tickwire.internal.model;

import static java.lang.invoke.MethodType.methodType;

import dev.tickwire.Entity;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.math.Quat;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the mapping for a type from the annotations that reach it. Null means that a fault has been added. */
final class TypeReader {
    /** A catalog's step must be 256 times a double's, and a position's is an eighth of the declared one. */
    private static final double MAX_STEPS_FROM_ZERO = 0x1p40;

    private final Faults faults;
    private final List<Class<?>> spawnable;
    private final Function<Class<?>, RecordMapping> recordReader;
    private final Set<Class<?>> referable = new HashSet<>();
    private final Set<Class<?>> recordsUnderWay = new HashSet<>();

    TypeReader(Faults faults, List<Class<?>> spawnable, Function<Class<?>, RecordMapping> recordReader) {
        this.faults = faults;
        this.spawnable = spawnable;
        this.recordReader = recordReader;
    }

    boolean isReferable(Class<?> type) {
        return referable.contains(type);
    }

    @Nullable
    Mapping read(TypeUse use) {
        Mapping mapping = present(use);
        if (mapping == null) return null;
        checkEffects(use, mapping);
        // A reference has 0 for none already.
        if (!use.isNullable() || mapping instanceof RefMapping) return mapping;
        if (use.type() instanceof Class<?> plain && plain.isPrimitive()) {
            String boxed = methodType(plain).wrap().returnType().getSimpleName();
            return fault(use.field(), "is @Nullable, which no " + plain + " can be", "Declare it as " + boxed);
        }
        return new NullableMapping(mapping);
    }

    private @Nullable Mapping present(TypeUse use) {
        Field field = use.field();
        if (use.type() instanceof ParameterizedType generic) {
            if (generic.getRawType() == List.class) return list(use);
            if (generic.getRawType() == Map.class) return map(use);
        }
        if (!(use.type() instanceof Class<?> plain)) return unsupported(field, use.type());
        if (plain == String.class || plain == byte[].class) {
            int maxBytes = cap(use, TypeUse.Unit.BYTES);
            return maxBytes == 0 ? null : new BytesMapping(plain == String.class, maxBytes);
        }
        if (Entity.class.isAssignableFrom(plain)) return reference(field, plain);
        if (plain.isRecord() && !VectorMapping.TYPES.contains(plain)) return record(field, plain);
        try {
            return plain.isRecord() ? vector(use, plain) : scalar(use, plain);
        } catch (IllegalArgumentException e) {
            return fault(field, "can't be packed: " + e.getMessage(), plain.isEnum() ? "Add one" : "Change its @Range");
        }
    }

    private @Nullable Mapping list(TypeUse use) {
        Mapping item = read(use.inner());
        int maxItems = cap(use, TypeUse.Unit.ITEMS);
        return item == null || maxItems == 0 ? null : new ListMapping(item, maxItems);
    }

    private @Nullable Mapping map(TypeUse use) {
        Mapping key = key(use.key());
        Mapping value = read(use.inner());
        int maxItems = cap(use, TypeUse.Unit.ITEMS);
        if (key == null || value == null || maxItems == 0) return null;
        boolean wraps = FieldReader.roleOf(use.field()) == Sync.Role.ANGLE;
        return new MapMapping(use.field().getName(), key, value, maxItems, wraps);
    }

    /** A key must be a value that JavaScript's Map compares by content, and that no rounding changes. */
    private @Nullable Mapping key(TypeUse use) {
        boolean suits = use.type() instanceof Class<?> plain
                && (plain == String.class
                        || plain == Integer.class
                        || plain.isEnum()
                        || Entity.class.isAssignableFrom(plain));
        if (!suits) {
            return fault(
                    use.field(),
                    "has keys of the type " + use.type().getTypeName(),
                    "Use String, Integer, an enum or an entity, or else a List<> of records");
        }
        Mapping key = read(use);
        return key instanceof NullableMapping ? fault(use.field(), "has keys that are @Nullable", "Remove that") : key;
    }

    private @Nullable Mapping record(Field field, Class<?> type) {
        if (!recordsUnderWay.add(type)) {
            return fault(field, "makes " + type.getSimpleName() + " contain itself", "Use a flat list instead");
        }
        RecordMapping mapping = recordReader.apply(type);
        recordsUnderWay.remove(type);
        return mapping;
    }

    private @Nullable Mapping scalar(TypeUse use, Class<?> declared) {
        Field field = use.field();
        Class<?> type = methodType(declared).unwrap().returnType();
        if (type.isEnum()) return ScalarMapping.ofEnum(type);
        if (type == boolean.class) return ScalarMapping.ofBoolean();
        if (type == long.class) {
            if (FieldReader.roleOf(field) == Sync.Role.TICK || FieldReader.roleOf(field) == Sync.Role.SINCE)
                return ScalarMapping.ofTick();
            return fault(
                    field,
                    "is a long, and the wire's numbers have 32 bits",
                    "Use an int, or @Sync(as = TICK) if it is a tick");
        }
        if (type == int.class) return whole(field, use.range());
        if (type == double.class || type == float.class) return real(field, use.range(), type == float.class);
        return unsupported(field, declared);
    }

    private @Nullable Mapping whole(Field field, @Nullable Range range) {
        if (range == null) return ScalarMapping.ofInt();
        if (range.min() != (int) range.min() || range.max() != (int) range.max() || range.decimals() > 0) {
            return fault(
                    field,
                    "is an int with a @Range that is not of ints",
                    "Use whole bounds and no decimals, or a double");
        }
        Codec.RangedInt codec = new Codec.RangedInt((int) range.min(), (int) range.max());
        return ScalarMapping.ofInt(codec).watchedBy(RangeWatch.of(FieldReader.nameOf(field), codec));
    }

    private @Nullable Mapping real(Field field, @Nullable Range range, boolean isFloat) {
        String name = FieldReader.nameOf(field);
        if (range == null) return ScalarMapping.ofNumber(isFloat).watchedBy(RangeWatch.ofFinite(name));
        Codec.RangedNumber codec = rangedNumber(field, range);
        if (codec == null) return null;
        boolean wraps = FieldReader.roleOf(field) == Sync.Role.ANGLE;
        return ScalarMapping.ofNumber(codec, wraps, isFloat)
                .watchedBy(wraps ? RangeWatch.ofFinite(name) : RangeWatch.of(name, codec));
    }

    private @Nullable Mapping vector(TypeUse use, Class<?> type) {
        Field field = use.field();
        if (type == Quat.class) return VectorMapping.ofRotation(FieldReader.nameOf(field));
        Range range = use.range();
        if (range == null)
            return fault(field, "is a vector with no range", "Give @Range(min, max, decimals) for its axes");
        Codec.RangedNumber codec = rangedNumber(field, range);
        return codec == null ? null : new VectorMapping(type, codec, RangeWatch.of(FieldReader.nameOf(field), codec));
    }

    private Codec.@Nullable RangedNumber rangedNumber(Field field, Range range) {
        if (range.decimals() == -1) {
            fault(
                    field,
                    "has a @Range that doesn't say how precise it is",
                    "Add decimals, such as `decimals = 1` for steps of 0.1");
            return null;
        }
        Codec.RangedNumber codec = Codec.RangedNumber.of(range.min(), range.max(), range.decimals());
        if (Math.max(Math.abs(range.min()), Math.abs(range.max())) / codec.step() > MAX_STEPS_FROM_ZERO) {
            fault(
                    field,
                    "has more digits than a client can tell apart",
                    "Give fewer decimals, or a @Range nearer to zero");
        }
        return codec;
    }

    private @Nullable Mapping reference(Field field, Class<?> target) {
        List<Class<?>> targets = spawnable.stream()
                .filter(type -> target.isAssignableFrom(type) || type.isAssignableFrom(target))
                .toList();
        if (targets.isEmpty()) {
            String name = target.getSimpleName();
            return fault(
                    field,
                    "refers to " + name + ", which the game doesn't list",
                    "Add entities(%s.class)".formatted(name));
        }
        referable.addAll(targets);
        return new RefMapping(target);
    }

    /** Returns zero after a fault. */
    private int cap(TypeUse use, TypeUse.Unit unit) {
        int cap = use.cap(unit);
        if (cap >= 1 && cap <= Codec.MAX_CAP) return cap;
        String name = unit.name().toLowerCase(Locale.ROOT);
        fault(
                use.field(),
                cap == 0 ? "has no cap on its " + name : "has a cap of " + cap + " " + name,
                "Give @MaxSize(%s = N), with N from 1 to %d".formatted(name, Codec.MAX_CAP));
        return 0;
    }

    /** Checks that no annotation is without effect, since its author believes that it has one. */
    private void checkEffects(TypeUse use, Mapping mapping) {
        Field field = use.field();
        if (use.hasIdleRange()) {
            fault(field, "has a @Range that reaches no int, float, double, Vec2 or Vec3", fixForIdleRange(mapping));
        }
        if (use.hasIdleCap(TypeUse.Unit.BYTES))
            fault(field, "has a cap on bytes that reaches no String or byte[]", "Remove it");
        if (use.hasIdleCap(TypeUse.Unit.ITEMS))
            fault(field, "has a cap on items that reaches no List or Map", "Remove it");
    }

    private static String fixForIdleRange(Mapping mapping) {
        if (mapping instanceof MapMapping) return "Remove it, or for the keys write Map<@Range(…) Integer, …>";
        return mapping.leaf() instanceof RecordMapping ? "Move it to the record's components" : "Remove it";
    }

    private @Nullable Mapping unsupported(Field field, Type type) {
        Class<?> raw = Objects.requireNonNullElse(Reflection.resolve(type, Object.class), Object.class);
        String fix =
                "Use a boolean, int, float, double, enum, String, byte[], record or entity, or a List<> or Map<> of those";
        if (!raw.isPrimitive()
                && !raw.isArray()
                && !raw.isInterface()
                && !raw.getName().startsWith("java.")) {
            fix = "Make %s a record, or an Entity that the game spawns".formatted(raw.getSimpleName());
        }
        if (raw == Optional.class) fix = "Use a @Nullable value instead";
        if (Map.class.isAssignableFrom(raw)) fix = "Declare it as a Map<K, V>";
        if (List.class.isAssignableFrom(raw)) fix = "Declare it as a List<T>";
        return fault(field, "holds a " + type.getTypeName() + ", which can't be sent", fix);
    }

    private @Nullable Mapping fault(Field field, String problem, String fix) {
        faults.add(FieldReader.nameOf(field), problem, fix);
        return null;
    }
}
