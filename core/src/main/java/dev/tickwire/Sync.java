package dev.tickwire;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sends a field of an {@link Instance}, {@link Player} or {@link Entity} to clients. The game assigns it like any other
 * field, and Tickwire reads it after the tick. A field without this annotation never leaves the server.
 *
 * <p>The field is a {@code boolean}, {@code int}, {@code float}, {@code double}, enum, {@code String}, {@code byte[]},
 * {@link dev.tickwire.math vector}, record, entity or player, or a {@code List} or {@code Map} of those. Every component of a record is sent, so one needs this
 * annotation only to be a {@link Role#TICK} or an {@link Role#ANGLE}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Sync {
    /** What the value means. */
    Role as() default Role.PLAIN;

    /** Who is sent it. */
    Audience to() default Audience.EVERYONE;

    /** What a value means to Tickwire. */
    enum Role {
        /** Nothing special. */
        PLAIN,
        /** With {@link #Y}, the position that views and queries go by. Clients blend it between updates. */
        X,
        /** The other half of the position. */
        Y,
        /** The height of a position in three dimensions. Clients blend it, but views and queries go by X and Y alone. */
        Z,
        /**
         * With {@link #VY} and {@link #SINCE}, a velocity in units a second. The object then moves by formula, on the
         * server and its clients alike: {@link #X} and {@link #Y} are where it starts, and nothing is sent as it goes.
         * {@link World#positionOf} tells where it is.
         */
        VX,
        /** The other half of the velocity. */
        VY,
        /** The velocity of {@link #Z}, if that changes too. */
        VZ,
        /** A {@code long}: the tick on which an object that moves by formula sets out. Until then it waits at its start. */
        SINCE,
        /** Wraps around its {@link Range}, where other numbers are clamped. Clients blend it the short way. */
        ANGLE,
        /** A {@code long} on the clock of {@link Instance#tick()}. Each client sees it on its own clock. */
        TICK
    }

    /** Who is sent a field. */
    enum Audience {
        /** Every player who has the object in view. */
        EVERYONE,
        /**
         * The viewers that the entity or player {@linkplain Entity#trusts trusts}. The others get the field's empty
         * value, as for null. Clients tell the two apart by a flag that the type is given, named {@code trusted}.
         */
        TRUSTED,
        /** Only the client that controls this {@link Player}. */
        OWNER
    }
}
