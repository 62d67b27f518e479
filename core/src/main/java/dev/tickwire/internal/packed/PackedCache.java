package dev.tickwire.internal.packed;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.FrameSink;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.wire.BitWriter;

/** The latest send's changes, each encoded once. A viewer that had the send before it gets a copy of these bits. */
final class PackedCache implements Format.Cache {
    /** An object has not changed. */
    static final long NONE = 0;

    /** A change holds a tick, so each viewer encodes it for itself. */
    static final long PER_VIEWER = -1;

    private final PackedFormat format;
    private final ObjectTable table;
    private final BitWriter changes = new BitWriter();
    private final Ints filledSlots = new Ints();

    /** The viewers take turns to build their updates in this. */
    private final BitWriter frame = new BitWriter();

    /** By slot: the byte where a change begins in the high half, and its length in bits in the low. */
    private long[] entries = {};

    PackedCache(PackedFormat format, ObjectTable table) {
        this.format = format;
        this.table = table;
    }

    @Override
    public void refresh() {
        for (int i = 0; i < filledSlots.size(); i++) entries[filledSlots.get(i)] = NONE;
        if (entries.length < table.slotCount()) entries = new long[table.slotCount() * 2];
        filledSlots.clear();
        filledSlots.addAll(table.changed());
        changes.clear();
        for (int i = 0; i < filledSlots.size(); i++) entries[filledSlots.get(i)] = encode(table.at(filledSlots.get(i)));
    }

    @Override
    public Format.Encoder newEncoder(FrameSink sink, long seatedTick) {
        return new PackedEncoder(format, table, this, frame, sink, seatedTick);
    }

    long entry(int slot) {
        return entries[slot];
    }

    void copy(long entry, BitWriter out) {
        out.copy(changes, (int) (entry >>> Integer.SIZE), (int) entry);
    }

    private long encode(Replica replica) {
        PackedType type = format.typeOf(replica);
        long previousSend = table.send() - 1;
        if (type.hasChangedTick(replica, previousSend)) return PER_VIEWER;
        long fromByte = changes.lengthBytes();
        type.writeChange(changes, replica, previousSend, 0);
        int lengthBits = Math.toIntExact(changes.lengthBits() - fromByte * 8);
        changes.pad();
        return fromByte << Integer.SIZE | lengthBits;
    }
}
