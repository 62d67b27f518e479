package dev.tickwire;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an {@code int}, {@code long}, {@code float} or {@code double} field one of the game's own metrics, under the
 * field's name. Catalog clients that ask for stats are sent it once a second: an {@link Instance}'s goes to all of them,
 * and a {@link Player}'s to its own client.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Stat {
    /** What it is measured in, such as {@code ms}. */
    String unit() default "";

    /** Whether it is a running total, in an {@code int} or {@code long}. Clients get it mod 2^32. */
    boolean counter() default false;
}
