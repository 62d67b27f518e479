package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.EventType;
import dev.tickwire.internal.wire.catalog.Catalog.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A frame as it was read, with its known blocks in wire order. Field values are as a {@link Section} holds them.
 *
 * @param periodUs how long the last tick lasted, or zero without {@link #PERIOD}
 */
public record Tick(long tick, int flags, long periodUs, List<Block> blocks) implements Message {
    public static final int VIEW_COMPLETE = 0x01;
    public static final int RESET = 0x02;
    public static final int OVERLOAD = 0x04;
    public static final int PERIOD = 0x08;

    public static final int TYPE = 0x02;

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public <T extends Block> List<T> blocks(Class<T> type) {
        // This runs a dozen times for each frame, most of which have one block or none.
        if (blocks.isEmpty()) return List.of();
        List<T> found = new ArrayList<>();
        for (Block block : blocks) {
            if (type.isInstance(block)) found.add(type.cast(block));
        }
        return found;
    }

    public sealed interface Block {}

    public record Entities(
            Archetype archetype, List<Enter> enters, List<Move> moves, List<State> states, List<Long> leaves)
            implements Block {
        static final int TYPE = 0x01;
    }

    public record Enter(long netId, @Nullable Segment segment, Map<String, Object> values) {}

    public record Move(long netId, Segment segment) {}

    public record State(long netId, int groupMask, Map<String, Object> values) {}

    public record Events(List<Event> events) implements Block {
        static final int TYPE = 0x02;
    }

    public record Event(EventType type, Map<String, Object> values) {}

    /**
     * The entity that the session controls, and its newest command that a tick has consumed.
     *
     * @param archetype null, with a netId of zero, if it controls nothing
     */
    public record Self(
            @Nullable Archetype archetype, long netId, int lastSeq, int ownerMask, Map<String, Object> values)
            implements Block {
        static final int TYPE = 0x03;
    }

    /**
     * New counts for some cells of a grid.
     *
     * @param reset whether all other cells are empty
     * @param counts by cell, one for each of the grid's archetypes
     */
    public record Aggregate(Grid grid, boolean reset, Map<Integer, List<Long>> counts) implements Block {
        static final int TYPE = 0x04;
    }

    /** The values of each metric whose codec is known, by its name. */
    public record Stats(Map<String, List<Double>> values) implements Block {
        static final int TYPE = 0x05;
    }

    public record Debug(List<DebugInfo> parts) implements Block {
        static final int TYPE = 0x06;
    }

    /** Commands that were refused. No other is ever listed. */
    public record Acks(List<Ack> acks) implements Block {
        static final int TYPE = 0x07;
    }

    /** A refusal. Reasons from 128 to 255 are the game's own. */
    public record Ack(int seq, int reason) {
        public static final int RATE_LIMITED = 1;
        public static final int REJECTED = 2;
        public static final int REGION_INVALID = 3;
        public static final int FORBIDDEN = 4;
    }

    public record Sources(List<Source> sources) implements Block {
        static final int TYPE = 0x08;
    }

    public record Source(int requestId, boolean failed, int errorCode) {}

    /** A game's own bytes. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Ext(long appTypeId, byte[] bytes) implements Block {
        static final int TYPE = 0x7f;
    }
}
