package dev.tickwire.internal.model;

import dev.tickwire.internal.wire.Codec;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a game's author, once, that a field has held a number that had to be clamped. It is a record so that the JIT
 * takes its bounds for constants.
 */
record RangeWatch(String field, double least, double most, String fix, AtomicBoolean hasWarned) {
    private static final Logger LOG = LoggerFactory.getLogger(RangeWatch.class);

    static RangeWatch of(String field, Codec.RangedInt range) {
        return within(field, range.min(), range.max(), 0);
    }

    /** Half a step past an end is rounded like any other value. */
    static RangeWatch of(String field, Codec.RangedNumber range) {
        return within(field, range.min(), range.max(), range.step() / 2);
    }

    /** For a number that wraps, or has no range. */
    static RangeWatch ofFinite(String field) {
        return new RangeWatch(field, -Float.MAX_VALUE, Float.MAX_VALUE, "Keep it finite", new AtomicBoolean());
    }

    private static RangeWatch within(String field, double min, double max, double slack) {
        String fix = "Keep it from %s to %s, or widen its @Range".formatted(show(min), show(max));
        return new RangeWatch(field, min - slack, max + slack, fix, new AtomicBoolean());
    }

    /** Returns the value as it is. */
    double check(double value) {
        if (!(value >= least && value <= most) && !hasWarned.get()) warn(value);
        return value;
    }

    /** Returns the double that stands for a boxed value. Null is sent as an empty value, and is no fault. */
    double checkBoxed(@Nullable Object value) {
        return value == null ? 0 : check(ScalarMapping.widen(value));
    }

    private void warn(double value) {
        if (hasWarned.getAndSet(true)) return;
        LOG.warn("{} held {}, so clients were sent another value. {}. This is logged once.", field, show(value), fix);
    }

    private static String show(double value) {
        return value == (int) value ? Integer.toString((int) value) : Double.toString(value);
    }
}
