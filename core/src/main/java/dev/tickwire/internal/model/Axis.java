package dev.tickwire.internal.model;

import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Codec;
import java.lang.invoke.MethodHandle;
import java.util.List;

/**
 * One axis of a type's position, or another number that goes into it.
 *
 * @param index the field's, in its object
 * @param step the declared precision
 */
public record Axis(FieldModel field, int index, MethodHandle getter, double min, double step, long steps) {
    static final List<Sync.Role> ROLES = List.of(Sync.Role.X, Sync.Role.Y, Sync.Role.Z);

    /** What stands for the range and precision of a float that declares none. */
    private static final double FLOAT_MIN = -0x1p23;

    private static final double FLOAT_STEP = 0x1p-5;

    static Axis of(FieldModel field, int index) {
        MethodHandle getter = Sampler.asDouble(field);
        long steps = ((Codec.Scalar) field.codec()).steps();
        if (field.codec() instanceof Codec.RangedNumber range) {
            return new Axis(field, index, getter, range.min(), range.step(), steps);
        }
        if (field.codec() instanceof Codec.Float32) {
            return new Axis(field, index, getter, FLOAT_MIN, FLOAT_STEP, (long) (-2 * FLOAT_MIN / FLOAT_STEP));
        }
        int min = field.codec() instanceof Codec.RangedInt range ? range.min() : Integer.MIN_VALUE;
        return new Axis(field, index, getter, min, 1, steps);
    }

    public boolean isRanged() {
        return field.codec() instanceof Codec.RangedNumber || field.codec() instanceof Codec.RangedInt;
    }

    public boolean isWhole() {
        return field.codec() instanceof Codec.Int32 || field.codec() instanceof Codec.RangedInt;
    }

    public double max() {
        return min + (double) (steps - 1) * step;
    }

    /** Reads an object's coordinate as clients would get it. */
    double readAsSent(Object object) {
        return field.coordinate(((ScalarMapping) field.mapping()).store().applyAsInt(read(object)));
    }

    /** Reads an object's coordinate at full precision. */
    public double read(Object object) {
        try {
            return (double) getter.invokeExact(object);
        } catch (Throwable e) {
            throw Reflection.unwrap(e);
        }
    }
}
