package dev.tickwire.internal.model;

import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A field that is sent.
 *
 * @param once whether it can never change
 * @param getter reads it: from an Object, to the field's own type
 * @param boxedGetter the same, to an Object
 */
public record FieldModel(
        String name,
        Mapping mapping,
        Codec codec,
        Sync.Role role,
        boolean once,
        Tuning tuning,
        MethodHandle getter,
        MethodHandle boxedGetter) {

    static final Comparator<FieldModel> BY_NAME = Comparator.comparing(FieldModel::name);

    public static final int EPOCHS = 4;

    /** The library's field that changes when an object is teleported. Its replica has the value, and not the object. */
    public static final FieldModel EPOCH = of(
            "epoch",
            ScalarMapping.ofInt(new Codec.RangedInt(0, EPOCHS - 1)),
            Sync.Role.PLAIN,
            false,
            Tuning.NONE,
            MethodHandles.empty(MethodType.methodType(int.class, Object.class)));

    /** The library's field that tells a viewer whether it is trusted. Like those that it guards, it is zero for others. */
    static final FieldModel TRUSTED = of(
            Field.TRUSTED,
            ScalarMapping.ofBoolean(),
            Sync.Role.PLAIN,
            false,
            Tuning.NONE,
            MethodHandles.dropArguments(MethodHandles.constant(boolean.class, true), 0, Object.class));

    static FieldModel of(
            String name, Mapping mapping, Sync.Role role, boolean isFinal, Tuning tuning, MethodHandle getter) {
        MethodHandle ofAny = getter.asType(getter.type().changeParameterType(0, Object.class));
        Codec codec = mapping.codec();
        boolean once = isFinal && !codec.anyPart(FieldModel::changesInPlace);
        return new FieldModel(
                name, mapping, codec, role, once, tuning, ofAny, ofAny.asType(MethodType.genericMethodType(1)));
    }

    private static boolean changesInPlace(Codec codec) {
        if (codec instanceof Codec.ListOf list) return list.holds() != Holds.NULLABLE;
        return codec instanceof Codec.Bytes || codec instanceof Codec.Ref;
    }

    static List<Field> describe(List<FieldModel> fields) {
        return fields.stream()
                .map(field -> new Field(field.name, field.codec, field.hint()))
                .toList();
    }

    /** Returns it as a field that a client may see change, even if it is final. */
    FieldModel changeable() {
        return new FieldModel(name, mapping, codec, role, false, tuning, getter, boxedGetter);
    }

    public @Nullable Object get(Object owner) {
        try {
            return (Object) boxedGetter.invokeExact(owner);
        } catch (Throwable e) {
            throw Reflection.unwrap(e);
        }
    }

    /** Returns the number that clients see for a stored integer of a position field. */
    public double coordinate(int stored) {
        if (codec instanceof Codec.RangedNumber range) return range.value(stored);
        if (codec instanceof Codec.RangedInt range) return range.min() + stored;
        return codec instanceof Codec.Float32 ? Float.intBitsToFloat(stored) : stored;
    }

    public boolean isAxis() {
        return Axis.ROLES.contains(role);
    }

    /** Tells whether a field with some role goes into a position. */
    static boolean places(Sync.Role role) {
        return Axis.ROLES.contains(role) || Formula.ROLES.contains(role);
    }

    private @Nullable String hint() {
        if (equals(EPOCH)) return Field.EPOCH;
        if (mapping instanceof VectorMapping vector && vector.isRotation()) return "quat";
        return switch (role) {
            case X, Y, Z, VX, VY, VZ, SINCE, ANGLE -> role.name().toLowerCase(Locale.ROOT);
            case PLAIN, TICK -> null;
        };
    }
}
