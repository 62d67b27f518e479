package dev.tickwire.internal.packed;

import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.wire.BitWriter;
import java.util.Arrays;

/** What one instance's viewers share, in either revision. */
abstract class PackedCache implements Format.Cache {
    final PackedFormat format;
    final ObjectTable table;
    final long instanceId;

    /** The viewers take turns to build their updates in this. */
    final BitWriter frame = new BitWriter();

    /** By slot, how many viewers this send has given its shared entry, while it is audited. */
    private int[] copies = {};

    PackedCache(PackedFormat format, ObjectTable table, long instanceId) {
        this.format = format;
        this.table = table;
        this.instanceId = instanceId;
    }

    /** Charges for the shared entry that this send has for a slot, if it has one. */
    abstract void charge(int slot, Standpoint standpoint);

    final void noteCopies(int[] held, int fromNetId, int toNetId) {
        if (copies.length < table.slotCount()) copies = Arrays.copyOf(copies, table.slotCount());
        for (int netId = fromNetId; netId < toNetId; netId++) copies[held[netId]]++;
    }

    @Override
    public final void settle(Audit audit) {
        for (int slot = 0; slot < copies.length; slot++) {
            if (copies[slot] > 0) charge(slot, Standpoint.SHARED.chargedTo(audit, copies[slot]));
            copies[slot] = 0;
        }
    }
}
