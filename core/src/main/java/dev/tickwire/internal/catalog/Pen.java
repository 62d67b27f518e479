package dev.tickwire.internal.catalog;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.wire.catalog.ByteWriter;

/** Where values are written, and what they need to be written. It belongs to one instance. */
final class Pen {
    final ByteWriter out = new ByteWriter();
    final NetIds netIds;

    /** Scratch space for an object's words, and a stack for where each field begins among them. */
    final Ints words = new Ints();

    final Ints offsets = new Ints();

    /** The tick of the frame under way. */
    long tick;

    Pen(NetIds netIds) {
        this.netIds = netIds;
    }
}
