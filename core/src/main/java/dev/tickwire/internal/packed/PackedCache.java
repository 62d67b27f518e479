package dev.tickwire.internal.packed;

import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.wire.BitWriter;

/** What one instance's viewers share, in either revision. */
abstract class PackedCache implements Format.Cache {
    final PackedFormat format;
    final ObjectTable table;
    final long instanceId;

    /** The viewers take turns to build their updates in this. */
    final BitWriter frame = new BitWriter();

    PackedCache(PackedFormat format, ObjectTable table, long instanceId) {
        this.format = format;
        this.table = table;
        this.instanceId = instanceId;
    }
}
