package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Ints;
import java.util.Arrays;

/** Settles which of the objects that are new to a view enter it in one update, and in what order. */
final class Intake {
    private static final long MAX_APPEARING_BYTES = 64 * 1024;

    /** Enough for an instance's objects and its spectators, with the slots that either sort has left free. */
    private static final int SLOT_BITS = 23;

    private final ObjectTable table;
    private final Ints candidates = new Ints();
    private long[] keys = {};

    Intake(ObjectTable table) {
        this.table = table;
    }

    /** Drops those that hide from a viewer, and sorts the rest by age: the order of slots and cells would tell of those. */
    void keepVisible(Viewer viewer, Ints entering) {
        if (keys.length < entering.size()) keys = new long[entering.size() * 2];
        int count = 0;
        for (int i = 0; i < entering.size(); i++) {
            Replica replica = table.at(entering.get(i));
            if (table.questions().sees(viewer.own, replica))
                keys[count++] = replica.serial << SLOT_BITS | replica.slot();
        }
        Arrays.sort(keys, 0, count);
        entering.clear();
        for (int i = 0; i < count; i++) entering.add((int) keys[i] & ((1 << SLOT_BITS) - 1));
    }

    /** Cuts them down to one update's worth, nearest first, and at least one. Tells whether all of them fitted. */
    boolean keepWhatFits(Viewer viewer, Ints entering) {
        if (fitsAtAGlance(viewer, entering)) return true;
        int count = entering.size();
        if (keys.length < count) keys = new long[count * 2];
        for (int i = 0; i < count; i++) {
            float squared =
                    (float) table.distanceSquared(entering.get(i), viewer.scope.middleX(), viewer.scope.middleY());
            // The bits of floats that aren't negative are in the same order as the floats.
            long nearness = Float.isNaN(squared) ? 0 : Float.floatToRawIntBits(squared);
            keys[i] = nearness << Integer.SIZE | i;
        }
        Arrays.sort(keys, 0, count);
        candidates.clear();
        candidates.addAll(entering);
        entering.clear();
        long bits = 0;
        for (int i = 0; i < count; i++) {
            int slot = candidates.get((int) keys[i]);
            bits += viewer.encoder.appearanceBits(viewer.standing.faceOf(table.at(slot)));
            if (i > 0 && bits > MAX_APPEARING_BYTES * 8) return false;
            entering.add(slot);
        }
        return true;
    }

    private boolean fitsAtAGlance(Viewer viewer, Ints entering) {
        long bytes = 0;
        for (int i = 0; i < entering.size() && bytes <= MAX_APPEARING_BYTES; i++) {
            bytes += viewer.standing.faceOf(table.at(entering.get(i))).roomBytes();
        }
        return bytes <= MAX_APPEARING_BYTES;
    }
}
