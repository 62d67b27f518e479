package dev.tickwire.internal.model;

import static java.lang.invoke.MethodType.methodType;

import dev.tickwire.Entity;
import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.math.Quat;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the mapping for a field or record from its type and annotations. Null means that a fault has been added. */
final class FieldReader {
    /** A catalog's step must be 256 times a double's, and a position's is an eighth of the declared one. */
    private static final double MAX_STEPS_FROM_ZERO = 0x1p40;

    private final Faults faults;
    private final List<Class<?>> spawnable;
    private final Set<Class<?>> referable = new HashSet<>();
    private final Set<Class<?>> recordsUnderWay = new HashSet<>();

    /** Takes the game's player and entity classes, which are all that a reference can name. */
    FieldReader(Faults faults, List<Class<?>> spawnable) {
        this.faults = faults;
        this.spawnable = spawnable;
    }

    static String nameOf(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }

    static Sync.Role roleOf(Field field) {
        Sync sync = field.getAnnotation(Sync.class);
        return sync == null ? Sync.Role.PLAIN : sync.as();
    }

    /** Tells whether any field read so far can refer to a class. */
    boolean isReferable(Class<?> type) {
        return referable.contains(type);
    }

    /** Reads a field as a class has it, which may have inherited it from a generic one. */
    @Nullable
    FieldModel read(Field field, Class<?> owner) {
        faults.checkName(nameOf(field), field.getName());
        Mapping mapping = mapping(field, field.getGenericType(), owner);
        if (mapping == null || !fitsAnnotations(field, mapping) || !faults.open(field, field.getDeclaringClass())) {
            return null;
        }
        try {
            return FieldModel.of(
                    field.getName(),
                    mapping,
                    roleOf(field),
                    Modifier.isFinal(field.getModifiers()),
                    Tuning.read(field, mapping.leaf(), faults),
                    MethodHandles.lookup().unreflectGetter(field));
        } catch (IllegalAccessException e) {
            throw Reflection.unwrap(e);
        }
    }

    /** Reads a record, leaving out the components that have faults. */
    RecordMapping readRecord(Class<?> type) {
        recordsUnderWay.add(type);
        try {
            List<FieldModel> components = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                FieldModel model = readComponent(type.getDeclaredField(component.getName()));
                if (model != null) components.add(model);
            }
            Constructor<?> constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            faults.open(constructor, type);
            return new RecordMapping(constructor, components);
        } catch (ReflectiveOperationException e) {
            throw Reflection.unwrap(e);
        } finally {
            recordsUnderWay.remove(type);
        }
    }

    private @Nullable FieldModel readComponent(Field field) {
        Sync sync = field.getAnnotation(Sync.class);
        if (sync != null && sync.to() == Sync.Audience.OWNER) {
            fault(field, "is for the OWNER, but a record is sent whole", "Make it a field of the player");
        }
        if (sync != null && sync.to() == Sync.Audience.TRUSTED) {
            fault(field, "is for the TRUSTED, but a record is sent whole", "Make it a field of the entity or player");
        }
        if (FieldModel.places(roleOf(field))) {
            fault(field, "is " + roleOf(field) + ", but a record has no position", "Remove its @Sync");
        }
        return read(field, field.getDeclaringClass());
    }

    private @Nullable Mapping mapping(Field field, Type type, Class<?> owner) {
        if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
            Mapping item = mapping(field, list.getActualTypeArguments()[0], owner);
            int maxItems = cap(field, "items", MaxSize::items);
            return item == null || maxItems == 0 ? null : new ListMapping(item, maxItems);
        }
        Class<?> plain = type instanceof ParameterizedType ? null : Reflection.resolve(type, owner);
        if (plain == null) return unsupported(field, type);
        if (plain == String.class || plain == byte[].class) {
            int maxBytes = cap(field, "bytes", MaxSize::bytes);
            return maxBytes == 0 ? null : new BytesMapping(plain == String.class, maxBytes);
        }
        if (Entity.class.isAssignableFrom(plain)) return reference(field, plain);
        if (plain.isRecord() && !VectorMapping.TYPES.contains(plain)) {
            if (!recordsUnderWay.contains(plain)) return readRecord(plain);
            return fault(field, "makes " + plain.getSimpleName() + " contain itself", "Use a flat list instead");
        }
        try {
            return plain.isRecord() ? vector(field, plain) : scalar(field, plain);
        } catch (IllegalArgumentException e) {
            return fault(field, "can't be packed: " + e.getMessage(), plain.isEnum() ? "Add one" : "Change its @Range");
        }
    }

    private @Nullable Mapping scalar(Field field, Class<?> declared) {
        Class<?> type = methodType(declared).unwrap().returnType();
        Range range = field.getAnnotation(Range.class);
        if (type.isEnum()) return ScalarMapping.ofEnum(type);
        if (type == boolean.class) return ScalarMapping.ofBoolean();
        if (type == long.class) {
            if (roleOf(field) == Sync.Role.TICK || roleOf(field) == Sync.Role.SINCE) return ScalarMapping.ofTick();
            return fault(
                    field,
                    "is a long, and the wire's numbers have 32 bits",
                    "Use an int, or @Sync(as = TICK) if it is a tick");
        }
        if (type == int.class) {
            if (range == null) return ScalarMapping.ofInt();
            if (range.min() != (int) range.min() || range.max() != (int) range.max() || range.decimals() > 0) {
                return fault(
                        field,
                        "is an int with a @Range that is not of ints",
                        "Use whole bounds and no decimals, or a double");
            }
            return ScalarMapping.ofInt(new Codec.RangedInt((int) range.min(), (int) range.max()));
        }
        if (type != double.class && type != float.class) return unsupported(field, declared);
        if (range == null) return ScalarMapping.ofNumber(type == float.class);
        Codec.RangedNumber codec = rangedNumber(field, range);
        return codec == null
                ? null
                : ScalarMapping.ofNumber(codec, roleOf(field) == Sync.Role.ANGLE, type == float.class);
    }

    private @Nullable Mapping vector(Field field, Class<?> type) {
        if (type == Quat.class) return VectorMapping.ROTATION;
        Range range = field.getAnnotation(Range.class);
        if (range == null)
            return fault(field, "is a vector with no range", "Give @Range(min, max, decimals) for its axes");
        Codec.RangedNumber codec = rangedNumber(field, range);
        return codec == null ? null : new VectorMapping(type, codec);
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
    private int cap(Field field, String unit, ToIntFunction<MaxSize> read) {
        MaxSize size = field.getAnnotation(MaxSize.class);
        int cap = size == null ? 0 : read.applyAsInt(size);
        if (cap >= 1 && cap <= Codec.MAX_CAP) return cap;
        fault(
                field,
                cap == 0 ? "has no cap on its " + unit : "has a cap of " + cap + " " + unit,
                "Give @MaxSize(%s = N), with N from 1 to %d".formatted(unit, Codec.MAX_CAP));
        return 0;
    }

    /** Checks that no annotation is without effect, since its author believes that it has one. */
    private boolean fitsAnnotations(Field field, Mapping mapping) {
        Mapping leaf = mapping.leaf();
        Codec codec = leaf.codec();
        boolean ranged = codec instanceof Codec.RangedInt || codec instanceof Codec.RangedNumber;
        if (field.isAnnotationPresent(Range.class)
                && !ranged
                && !(leaf instanceof VectorMapping vector && !vector.isRotation())) {
            fault(field, "has a @Range, which is for an int, float, double, Vec2 or Vec3", "Remove it");
        }
        MaxSize size = field.getAnnotation(MaxSize.class);
        if (size != null && size.bytes() != 0 && !(leaf instanceof BytesMapping)) {
            fault(field, "has a cap on bytes, which is for a String or byte[]", "Remove it");
        }
        if (size != null && size.items() != 0 && !(mapping instanceof ListMapping)) {
            fault(field, "has a cap on items, which is for a List", "Remove it");
        }
        boolean number = ranged || codec instanceof Codec.Int32 || codec instanceof Codec.Float32;
        String needed = switch (roleOf(field)) {
            case PLAIN -> null;
            case X, Y, Z, VX, VY, VZ -> number && mapping instanceof ScalarMapping ? null : "an int, float or double";
            case ANGLE ->
                codec instanceof Codec.RangedNumber range && range.steps() > 1
                        ? null
                        : "a float or double with a @Range of one turn, such as (min = 0, max = 6.2832, decimals = 3)";
            case SINCE -> mapping.codec() instanceof Codec.Tick ? null : "a long";
            case TICK -> codec instanceof Codec.Tick ? null : "a long";
        };
        if (needed != null) fault(field, "can't be " + roleOf(field) + " as it is", "Make it " + needed);
        return needed == null;
    }

    private @Nullable Mapping unsupported(Field field, Type type) {
        return fault(
                field,
                "holds a " + type.getTypeName() + ", which can't be sent",
                "Use a boolean, int, float, double, enum, String, byte[], record or entity, or a List<> of one");
    }

    private @Nullable Mapping fault(Field field, String problem, String fix) {
        faults.add(nameOf(field), problem, fix);
        return null;
    }
}
