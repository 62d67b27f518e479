package dev.tickwire;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Caps a {@code String}, {@code byte[]} or {@code List}, each of which must have a cap. Longer state is sent cut, and a
 * client's longer value never reaches the game. A {@code List<String>} gives both numbers.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface MaxSize {
    /** The most bytes of an array, or of a string in UTF-8. */
    int bytes() default 0;

    /** The most items of a list. */
    int items() default 0;
}
