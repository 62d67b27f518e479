package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.EventType;
import dev.tickwire.internal.wire.catalog.Catalog.Grid;
import dev.tickwire.internal.wire.catalog.Catalog.Metric;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes a TICK as it is made, and is reused for the next. Each call starts a record, and the block that holds it if
 * that isn't the open one; the caller then writes the record's position or sections to the same {@link ByteWriter}.
 * So nothing needs counting beforehand. Only STATS and DEBUG allocate.
 */
public final class TickWriter {
    private static final int NONE = -1;
    private static final int ENTERS = 0;
    private static final int SEGMENTS = 1;
    private static final int STATES = 2;
    private static final int LEAVES = 3;

    private final ByteWriter out;
    private final BitSet archetypesWritten = new BitSet();
    private int headerEnd;

    private int blockType = NONE;
    private int blockPlace;
    private int archetypeIdx;

    /** Which of an ENTITIES block's lists is open, and the runs that it has. */
    private int list;

    private int runsPlace;
    private int runs;

    /** The open run, or the open block's own list, with its last netId or cell. */
    private int countPlace = NONE;

    private int count;
    private long previous;

    /** Gives a metric's value for one of its labels, or for label 0 if it has none. */
    public interface MetricValues {
        double get(Metric metric, int label);
    }

    public TickWriter(ByteWriter out) {
        this.out = out;
    }

    /** Starts a frame after whatever the byte writer holds. The period is sent only with {@link Tick#PERIOD}. */
    public void begin(long tick, int flags, long periodUs) {
        blockType = NONE;
        countPlace = NONE;
        archetypesWritten.clear();
        out.u8(Tick.TYPE);
        out.u32(tick);
        out.u8(flags);
        if ((flags & Tick.PERIOD) != 0) out.u32(periodUs);
        headerEnd = out.length();
    }

    /** Finishes the frame, and tells whether it has a block. */
    public boolean end() {
        endBlock();
        return out.length() > headerEnd;
    }

    /**
     * Starts an enter: its position, enter section and every group follow. All records of one archetype come together,
     * as enters, segments, states and then leaves. NetIds may come in any order, but rising ones take the fewest bytes.
     */
    public void enter(Archetype archetype, long netId) {
        entity(archetype, ENTERS, netId);
    }

    /** Starts a segment, which {@link Position#write} completes. */
    public void segment(Archetype archetype, long netId) {
        entity(archetype, SEGMENTS, netId);
    }

    /** Starts a state: the groups in the mask follow, lowest bit first. */
    public void state(Archetype archetype, long netId, int groupMask) {
        assert groupMask != 0 && groupMask >>> archetype.groups().size() == 0;
        entity(archetype, STATES, netId);
        out.u8(groupMask);
    }

    /** Writes whole segments, and then whole states, each of which begins with its mask. */
    public void changes(Archetype archetype, Changes changes, byte[] source) {
        if (changes.count == 0) return;
        run(archetype, SEGMENTS, changes, source);
        run(archetype, STATES, changes, source);
    }

    private void run(Archetype archetype, int inList, Changes changes, byte[] source) {
        open(archetype, inList);
        endCount();
        int place = out.reserve();
        int records = out.run(changes, inList == STATES, source);
        if (records == 0) {
            out.truncate(place);
        } else {
            out.fill(place, records);
            runs++;
        }
    }

    public void leave(Archetype archetype, long netId) {
        entity(archetype, LEAVES, netId);
    }

    /** Starts an event: its section follows. */
    public void event(EventType type) {
        item(Tick.Events.TYPE);
        out.varu(type.idx());
    }

    /** Starts SELF: the owner groups in the mask follow. With no archetype, the netId and mask are zero. */
    public void self(@Nullable Archetype archetype, long netId, int lastSeq, int ownerMask) {
        assert (archetype == null) == (netId == 0);
        assert ownerMask >>> (archetype == null ? 0 : archetype.ownerGroups().size()) == 0;
        beginBlock(Tick.Self.TYPE);
        out.varu(archetype == null ? 0 : archetype.idx());
        out.varu(netId);
        out.u16(lastSeq);
        out.u8(ownerMask);
    }

    /** Starts AGG, whose cells follow. A reset empties the grid first. */
    public void aggregate(Grid grid, boolean reset) {
        beginBlock(Tick.Aggregate.TYPE);
        out.varu(grid.idx());
        out.u8(reset ? 1 : 0);
        beginCount();
    }

    /** Starts a cell above the last one: a {@code varu} count for each of the grid's archetypes follows. */
    public void cell(int cell) {
        assert blockType == Tick.Aggregate.TYPE && cell > previous;
        gap(cell);
    }

    /** Writes STATS whole. A float is made finite, and a counter wraps at 32 bits. */
    public void stats(Catalog catalog, MetricValues values) {
        beginBlock(Tick.Stats.TYPE);
        for (Metric metric : catalog.metricsInWireOrder()) {
            for (int label = 0; label < metric.valueCount(); label++) {
                double value = values.get(metric, label);
                metric.codec().writeCode(out, metric.codec().encode(sendable(metric, value), 0));
            }
        }
    }

    private static double sendable(Metric metric, double value) {
        if (Double.isNaN(value)) return 0;
        double wrapped = metric.counter() && Double.isFinite(value) ? value % 0x1p32 : value;
        double largest = switch (metric.codec().kind()) {
            case F16 -> CodecMath.LARGEST_F16;
            case F32 -> Float.MAX_VALUE;
            default -> Double.MAX_VALUE;
        };
        return Math.max(-largest, Math.min(largest, wrapped));
    }

    public void debug(DebugInfo part) {
        if (blockType != Tick.Debug.TYPE) beginBlock(Tick.Debug.TYPE);
        out.u8(part instanceof DebugInfo.Cells ? DebugInfo.CELLS : DebugInfo.GEOMETRY);
        int place = out.reserve();
        part.write(out);
        out.fillLength(place);
    }

    /** Says that a command was refused, for one of the reasons in {@link Tick.Ack}. */
    public void ack(int seq, int reason) {
        item(Tick.Acks.TYPE);
        out.u16(seq);
        out.u8(reason);
    }

    public void source(int requestId, boolean failed, int errorCode) {
        item(Tick.Sources.TYPE);
        out.u16(requestId);
        out.u8(failed ? 1 : 0);
        if (failed) out.u16(errorCode);
    }

    /** Starts EXT: the game's bytes follow. */
    public void ext(long appTypeId) {
        beginBlock(Tick.Ext.TYPE);
        out.varu(appTypeId);
    }

    private void entity(Archetype archetype, int inList, long netId) {
        open(archetype, inList);
        if (countPlace == NONE || netId <= previous) {
            endCount();
            beginCount();
            runs++;
        }
        gap(netId);
    }

    private void open(Archetype archetype, int inList) {
        if (blockType != Tick.Entities.TYPE || archetypeIdx != archetype.idx()) {
            beginBlock(Tick.Entities.TYPE);
            archetypeIdx = archetype.idx();
            assert !archetypesWritten.get(archetypeIdx);
            archetypesWritten.set(archetypeIdx);
            out.varu(archetypeIdx);
            beginList(ENTERS);
        }
        advanceTo(inList);
    }

    private void advanceTo(int wantedList) {
        assert wantedList >= list;
        while (list < wantedList) {
            endList();
            beginList(list + 1);
        }
    }

    private void beginList(int newList) {
        list = newList;
        runsPlace = out.reserve();
        runs = 0;
    }

    private void endList() {
        endCount();
        out.fill(runsPlace, runs);
    }

    private void gap(long number) {
        out.varu(number - previous - 1);
        previous = number;
        count++;
    }

    private void item(int type) {
        if (blockType != type) {
            beginBlock(type);
            beginCount();
        }
        count++;
    }

    private void beginCount() {
        countPlace = out.reserve();
        count = 0;
        previous = -1;
    }

    private void endCount() {
        if (countPlace != NONE) out.fill(countPlace, count);
        countPlace = NONE;
    }

    private void beginBlock(int type) {
        endBlock();
        out.u8(type);
        blockType = type;
        blockPlace = out.reserve();
    }

    private void endBlock() {
        if (blockType == Tick.Entities.TYPE) {
            advanceTo(LEAVES);
            endList();
        }
        endCount();
        if (blockType != NONE) out.fillLength(blockPlace);
        blockType = NONE;
    }
}
