package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Where values are written, and what they need to be written. It belongs to one instance. */
final class Pen {
    final ByteWriter out = new ByteWriter();
    private final NetIds netIds;

    /** Scratch space for an object's words, and a stack for where each field begins among them. */
    final Ints words = new Ints();

    final Ints offsets = new Ints();

    /** The tick of the frame under way. */
    long tick;

    /** Those of the session whose frame is under way. The pen for what all sessions share has none. */
    @Nullable
    Aliases aliases;

    Pen(NetIds netIds) {
        this.netIds = netIds;
    }

    int netIdOf(int id) {
        return Aliases.isNeededFor(id) ? requireNonNull(aliases).of(id) : netIds.ofId(id);
    }
}
