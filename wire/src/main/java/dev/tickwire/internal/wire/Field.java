package dev.tickwire.internal.wire;

import org.jspecify.annotations.Nullable;

/**
 * One field of an object, record or message.
 *
 * @param hint what it means to a client that blends or works out values, such as {@code x}, {@code angle} or {@code vx}
 */
public record Field(String name, Codec codec, @Nullable String hint) {
    /** The hint of the library's field that changes when its object is teleported. */
    public static final String EPOCH = "epoch";

    public Field(String name, Codec codec) {
        this(name, codec, null);
    }

    public boolean isAngle() {
        return "angle".equals(hint);
    }
}
