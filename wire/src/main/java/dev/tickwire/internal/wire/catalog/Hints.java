package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.ProtocolException;
import org.jspecify.annotations.Nullable;

/**
 * What a game declared of a field, and the protocol has no key for. It is written under {@link #KEY}, which other
 * clients ignore. For a {@code list} it tells of the items, and for a vector of each axis.
 *
 * @param tick whether a {@code u32} or {@code tickLo} is a time on the instance's clock
 * @param items what a {@code blob} holds, if it holds a list
 * @param holds what that list, or a {@code list}, stands for
 */
public record Hints(
        @Nullable Bounds bounds, boolean tick, @Nullable Items items, Holds holds) {
    /** The one key that Tickwire adds to the protocol's objects. */
    static final String KEY = "tickwire";

    /** The field in which the archetype {@code instance} has the instance's id. */
    public static final String INSTANCE_ID = KEY + ":instanceId";

    public static final Hints NONE = new Hints(null, false, null);

    public Hints(@Nullable Bounds bounds, boolean tick, @Nullable Items items) {
        this(bounds, tick, items, Holds.ITEMS);
    }

    /** Returns the same for a list that stands for something. */
    public Hints holding(Holds what) {
        return new Hints(bounds, tick, items, what);
    }

    /** A declared range, which may be less than its codec can carry. An integer's has no decimals. */
    public record Bounds(double min, double max, int decimals) {}

    /** A {@code varu} count, and then that many of a section whose fields are {@link #NAME} or lie within it. */
    public record Items(int maxCount, Section section) {
        public static final String NAME = "item";

        /** Reads a blob's count, or throws a {@link ProtocolException} if it is over the cap. */
        public int readCount(ByteReader in) {
            long count = in.varu();
            if (count > maxCount)
                throw ProtocolException.malformed("%d items are over the cap of %d".formatted(count, maxCount));
            return (int) count;
        }
    }
}
