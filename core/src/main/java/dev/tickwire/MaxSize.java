package dev.tickwire;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Caps a {@code String}, {@code byte[]}, {@code List} or {@code Map}, each of which must have a cap. Longer state is sent
 * cut, and a client's longer value never reaches the game.
 *
 * <p>A cap also holds for the items, keys and values within, unless their type argument has one of its own. So a {@code
 * List<String>} may give both numbers.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.TYPE_USE})
public @interface MaxSize {
    /** The most bytes of an array, or of a string in UTF-8. */
    int bytes() default 0;

    /** The most items of a list, or keys of a map. */
    int items() default 0;
}
