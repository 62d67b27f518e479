package dev.tickwire.internal.model;

import dev.tickwire.internal.wire.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A boolean, number, enum or tick. Each goes to its stored integer by way of a double, which holds any of them exactly.
 */
public record ScalarMapping(
        Codec.Scalar codec,
        DoubleToIntFunction store,
        BiFunction<Object, Sender, Object> binder,
        @Nullable Class<?> enumType,
        @Nullable RangeWatch watch)
        implements Mapping {
    private ScalarMapping(Codec.Scalar codec, DoubleToIntFunction store, BiFunction<Object, Sender, Object> binder) {
        this(codec, store, binder, null, null);
    }

    ScalarMapping watchedBy(RangeWatch newWatch) {
        return new ScalarMapping(codec, store, binder, enumType, newWatch);
    }

    static ScalarMapping ofBoolean() {
        return new ScalarMapping(new Codec.Bool(), value -> (int) value, (plain, sender) -> plain);
    }

    static ScalarMapping ofInt() {
        return new ScalarMapping(new Codec.Int32(), value -> (int) value, (plain, sender) -> plain);
    }

    static ScalarMapping ofInt(Codec.RangedInt range) {
        return new ScalarMapping(range, value -> range.store((int) value), (plain, sender) -> plain);
    }

    static ScalarMapping ofTick() {
        return new ScalarMapping(
                new Codec.Tick(),
                ScalarMapping::storeTick,
                (plain, sender) -> sender.ticks().applyAsLong((int) plain));
    }

    static ScalarMapping ofEnum(Class<?> type) {
        Object[] constants = type.getEnumConstants();
        List<String> names = Arrays.stream(constants)
                .map(constant -> ((Enum<?>) constant).name())
                .toList();
        return new ScalarMapping(
                new Codec.Choice(names, type.getSimpleName()),
                value -> (int) value,
                (plain, sender) -> constants[names.indexOf(plain)],
                type,
                null);
    }

    static ScalarMapping ofNumber(boolean isFloat) {
        return new ScalarMapping(
                new Codec.Float32(), Codec.Float32::store, (plain, sender) -> box((double) plain, isFloat));
    }

    static ScalarMapping ofNumber(Codec.RangedNumber range, boolean wraps, boolean isFloat) {
        DoubleToIntFunction store = wraps ? range::storeAngle : range::store;
        return new ScalarMapping(range, store, (plain, sender) -> box(range.clamp((double) plain), isFloat));
    }

    /** The low bits of Long.MAX_VALUE would be a moment ago, where a game means never. Likewise for long ago. */
    private static int storeTick(double tick) {
        if (Math.abs(tick) < 0x1p40) return (int) (long) tick;
        return tick > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE / 2;
    }

    private static Object box(double value, boolean isFloat) {
        if (isFloat) return (float) value;
        return value;
    }

    /** Returns the double that stands for a boxed value. */
    @SuppressWarnings("EnumOrdinal") // The wire names an enum's value by its place.
    static double widen(@Nullable Object value) {
        if (value instanceof Enum<?> constant) return constant.ordinal();
        if (value instanceof Number number) return number.doubleValue();
        return value instanceof Boolean on && on ? 1 : 0;
    }

    @Override
    public void flatten(@Nullable Object value, Ids ids, Ints words) {
        words.add(store.applyAsInt(watch == null ? widen(value) : watch.checkBoxed(value)));
    }

    @Override
    public Object bind(Object plain, Sender sender) {
        return binder.apply(plain, sender);
    }
}
