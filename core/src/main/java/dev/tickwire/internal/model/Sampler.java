package dev.tickwire.internal.model;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import org.jspecify.annotations.Nullable;

/** Reads a type's scalar fields through method handles, composed so that the JIT compiles them as one method. */
public final class Sampler {
    private static final MethodType SAMPLE = methodType(void.class, Object.class, int[].class);
    private static final MethodHandle STORE;
    private static final MethodHandle WIDEN;
    private static final MethodHandle CHECK;
    private static final MethodHandle CHECK_BOXED;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            STORE = lookup.findVirtual(DoubleToIntFunction.class, "applyAsInt", methodType(int.class, double.class));
            WIDEN = lookup.findStatic(ScalarMapping.class, "widen", methodType(double.class, Object.class));
            CHECK = lookup.findVirtual(RangeWatch.class, "check", methodType(double.class, double.class));
            CHECK_BOXED = lookup.findVirtual(RangeWatch.class, "checkBoxed", methodType(double.class, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the sampler's own methods are missing", e);
        }
    }

    private final MethodHandle sample;

    Sampler(List<FieldModel> fields) {
        sample = compose(fields, 0, fields.size());
    }

    /** Puts each scalar field's stored integer at the field's index, and leaves the other places alone. */
    public void sample(Object object, int[] stored) {
        try {
            sample.invokeExact(object, stored);
        } catch (Throwable e) {
            throw Reflection.unwrap(e);
        }
    }

    /** Returns a handle from an Object to a scalar field's value as a double. */
    static MethodHandle asDouble(FieldModel field) {
        MethodHandle getter = field.getter();
        return getter.type().returnType().isPrimitive()
                ? MethodHandles.explicitCastArguments(getter, methodType(double.class, Object.class))
                : MethodHandles.filterReturnValue(field.boxedGetter(), WIDEN);
    }

    private static MethodHandle watched(FieldModel field, @Nullable RangeWatch watch) {
        if (watch == null) return asDouble(field);
        return field.getter().type().returnType().isPrimitive()
                ? MethodHandles.filterReturnValue(asDouble(field), CHECK.bindTo(watch))
                : MethodHandles.filterReturnValue(field.boxedGetter(), CHECK_BOXED.bindTo(watch));
    }

    // Halving keeps the tree shallow, and so within the depth to which the JIT inlines.
    private static MethodHandle compose(List<FieldModel> fields, int from, int to) {
        if (to - from > 1) {
            int middle = (from + to) / 2;
            return MethodHandles.foldArguments(compose(fields, middle, to), compose(fields, from, middle));
        }
        if (from == to || !(fields.get(from).mapping() instanceof ScalarMapping scalar)) {
            return MethodHandles.empty(SAMPLE);
        }
        MethodHandle value = watched(fields.get(from), scalar.watch());
        MethodHandle read = MethodHandles.filterReturnValue(value, STORE.bindTo(scalar.store()));
        MethodHandle put = MethodHandles.insertArguments(MethodHandles.arrayElementSetter(int[].class), 1, from);
        return MethodHandles.permuteArguments(MethodHandles.filterArguments(put, 1, read), SAMPLE, 1, 0);
    }
}
