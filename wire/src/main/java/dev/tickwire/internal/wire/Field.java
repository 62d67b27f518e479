package dev.tickwire.internal.wire;

import org.jspecify.annotations.Nullable;

/**
 * One field of an object, record or message.
 *
 * @param hint what it means to a client that blends values: {@code x}, {@code y}, {@code z} or {@code angle}
 */
public record Field(String name, Codec codec, @Nullable String hint) {
    public Field(String name, Codec codec) {
        this(name, codec, null);
    }

    public boolean isAngle() {
        return "angle".equals(hint);
    }
}
