package dev.tickwire.internal.replication;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.model.Ints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Settles which of the objects that are new to a view enter it in one update, and in what order. */
final class Intake {
    /** Enough for an instance's objects and its spectators, with the slots that either sort has left free. */
    private static final int SLOT_BITS = 23;

    private final ObjectTable table;
    private final long maxAppearingBytes;
    private final Ints candidates = new Ints();
    private long[] keys = {};

    Intake(ObjectTable table, int maxAppearingBytes) {
        this.maxAppearingBytes = maxAppearingBytes;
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

    /**
     * Cuts them down to one update's worth, nearest first. That is at least one, unless the viewer is over its cap. Tells
     * whether all of them fitted.
     */
    boolean keepWhatFits(Viewer viewer, Ints entering) {
        Allowance allowance = viewer.allowance;
        if (entering.size() == 0 || (allowance == null && fitsAtAGlance(viewer, entering))) return true;
        if (allowance != null && !allowance.isOpen()) {
            entering.clear();
            return false;
        }
        candidates.clear();
        candidates.addAll(entering);
        entering.clear();
        rank(viewer, allowance);

        long mostBytes =
                allowance == null ? maxAppearingBytes : Math.min(maxAppearingBytes, allowance.forAppearances());
        long bits = 0;
        for (int i = 0; i < candidates.size(); i++) {
            int slot = candidates.get((int) keys[i]);
            long more = viewer.encoder.appearanceBits(viewer.standing.faceOf(table.at(slot)));
            if (i > 0 && bits + more > mostBytes * Byte.SIZE) break;
            bits += more;
            entering.add(slot);
        }
        if (allowance != null) allowance.spendOnAppearances((double) bits / Byte.SIZE);
        boolean allFit = entering.size() == candidates.size();
        if (!allFit && mostBytes == maxAppearingBytes) table.reports().limit(Limit.APPEARING_BYTES);
        return allFit;
    }

    /** Sorts the keys, whose low halves are the candidates' indices. */
    private void rank(Viewer viewer, @Nullable Allowance allowance) {
        int count = candidates.size();
        if (keys.length < count) keys = new long[count * 2];
        int oldest = 0;
        for (int i = 0; i < count; i++) {
            Replica replica = table.at(candidates.get(i));
            double importance = allowance == null ? 1 : table.questions().importanceOf(viewer.own, replica);
            double squared = table.distanceSquared(replica.slot(), viewer.scope.middleX(), viewer.scope.middleY());
            // The bits of floats that aren't negative are in the same order as the floats.
            long nearness =
                    Double.isNaN(squared) ? 0 : Float.floatToRawIntBits((float) (squared / (importance * importance)));
            keys[i] = nearness << Integer.SIZE | i;
            if (replica.serial < table.at(candidates.get(oldest)).serial) oldest = i;
        }
        // Or else a stream of near spawns could keep a far object out for ever.
        if (allowance != null && allowance.takeOldestsTurn()) keys[oldest] = Long.MIN_VALUE | oldest;
        Arrays.sort(keys, 0, count);
    }

    private boolean fitsAtAGlance(Viewer viewer, Ints entering) {
        long bytes = 0;
        for (int i = 0; i < entering.size() && bytes <= maxAppearingBytes; i++) {
            bytes += viewer.standing.faceOf(table.at(entering.get(i))).roomBytes();
        }
        return bytes <= maxAppearingBytes;
    }
}
