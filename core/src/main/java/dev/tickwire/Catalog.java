package dev.tickwire;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tunes how a field travels on the catalog wire. No game needs it, and the packed wire ignores it. On a list, it tunes
 * the items, and on a map the values.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Catalog {
    /** The codec, in place of the one that follows from the field's type and range. */
    Codec codec() default Codec.AUTO;

    /** The size of a {@link Codec#UNORM}, {@link Codec#SNORM} or {@link Codec#ANGLE}: 8, 16, 24 or 32. The default is 16. */
    int bits() default 0;

    /**
     * Names a group of an object's fields, all of which are sent when any changes. An object has up to eight groups, and
     * its owner eight more. Fields that name none are spread over those that are left.
     */
    String group() default "";

    /**
     * On the {@code X} of a position: how far off a client's straight line may be before it is corrected. The default is
     * half a step of each axis's precision.
     */
    double tolerance() default 0;

    /** On the {@code X} of a position: the top speed, in units a second. A faster step counts as a teleport. */
    double maxSpeed() default 0;

    /** The codecs that a game can ask for. An integer codec must hold the whole range of its {@code int}. */
    enum Codec {
        /** Whatever suits the field. */
        AUTO,
        /** 0 to 255. */
        U8,
        /** -128 to 127. */
        I8,
        /** 0 to 65,535. */
        U16,
        /** -32,768 to 32,767. */
        I16,
        /** Any {@code int} that is not negative, in four bytes. */
        U32,
        /** Any {@code int}, in four bytes. */
        I32,
        /** Any {@code int} that is not negative, in one byte up to 127 and in five at most. */
        VARU,
        /** Any {@code int}, in one byte from -64 to 63 and in five at most. */
        VARI,
        /** A number to about three digits, clamped to ±65,504. */
        F16,
        /** A number to about seven digits. */
        F32,
        /** A number whose range lies within 0 to 1. */
        UNORM,
        /** A number whose range lies within -1 to 1. */
        SNORM,
        /** An {@link Sync.Role#ANGLE} whose range is one turn in radians. */
        ANGLE,
        /**
         * A tick in an event or command, in two bytes. It is clamped to the 65,535 ticks up to the present, and can't be
         * nullable or in a list or map.
         */
        TICK_LO,
        /** A {@code byte[]} with no length, padded with zeros to its cap, which is 64 bytes at most. */
        BYTES
    }
}
