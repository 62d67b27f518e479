package dev.tickwire;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Bounds a number, so that it takes only the bits it needs. State outside the range is sent clamped, and the field itself
 * is left alone. A client's value outside it never reaches the game.
 *
 * <p>On a list it bounds the items, and on a map the values. To bound a map's keys, put one on their type argument.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.TYPE_USE})
public @interface Range {
    /** The lowest value. */
    double min();

    /** The highest value. */
    double max();

    /** The digits kept after the point. A {@code float} or {@code double} must give it, and an {@code int} has none. */
    int decimals() default -1;
}
