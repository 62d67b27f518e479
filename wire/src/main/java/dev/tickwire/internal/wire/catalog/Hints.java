package dev.tickwire.internal.wire.catalog;

import org.jspecify.annotations.Nullable;

/**
 * What a game declared of a field, and the protocol has no key for. It is written under {@link #KEY}, which other
 * clients ignore. For a {@code list} it tells of the items, and for a vector of each axis.
 *
 * @param tick whether a {@code u32} or {@code tickLo} is a time on the instance's clock
 * @param items what a {@code blob} holds, if it holds a list
 */
public record Hints(
        @Nullable Bounds bounds, boolean tick, @Nullable Items items) {
    /** The one key that Tickwire adds to the protocol's objects. */
    static final String KEY = "tickwire";

    public static final Hints NONE = new Hints(null, false, null);

    /** A declared range, which may be less than its codec can carry. An integer's has no decimals. */
    public record Bounds(double min, double max, int decimals) {}

    /** A {@code varu} count, and then that many of a section whose fields are {@link #NAME} or lie within it. */
    public record Items(int maxCount, Section section) {
        public static final String NAME = "item";
    }
}
