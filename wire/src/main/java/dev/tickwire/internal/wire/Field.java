package dev.tickwire.internal.wire;

import org.jspecify.annotations.Nullable;

/**
 * One field of an object, record or message.
 *
 * @param hint what it means to a client that blends or works out values, such as {@code x}, {@code angle} or {@code vx}
 * @param guarded whether a viewer that its object doesn't trust gets an empty value in its place
 */
public record Field(String name, Codec codec, @Nullable String hint, boolean guarded) {
    /** The hint of the library's field that changes when its object is teleported. */
    public static final String EPOCH = "epoch";

    /** The name of the library's guarded field that is true for a viewer that is trusted. */
    public static final String TRUSTED = "trusted";

    public Field(String name, Codec codec, @Nullable String hint) {
        this(name, codec, hint, false);
    }

    public Field(String name, Codec codec) {
        this(name, codec, null);
    }

    public boolean isAngle() {
        return "angle".equals(hint);
    }
}
