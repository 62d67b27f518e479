package dev.tickwire.internal.packed;

import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.wire.BitWriter;

/** Finds the shortest entry for a change that is not simply on course. One instance's encoders take turns with it. */
final class EntryWriter {
    private final BitWriter byCells = new BitWriter();
    private final BitWriter whole = new BitWriter();
    private final ListEditor editor = new ListEditor();

    /**
     * Returns a writer that holds the entry from its kind on, until the next call.
     *
     * @param baseline it has just advanced to the face, from {@code sinceSend}
     * @param hasSteps whether the viewer has the steps from before that
     */
    BitWriter write(Baseline baseline, Face face, long sinceSend, boolean hasSteps, Standpoint standpoint) {
        BitWriter best = shortest(baseline, face, sinceSend, hasSteps, standpoint.uncharged());
        if (standpoint.audit() == null) return best;
        best.clear();
        if (best.equals(whole)) baseline.type.writeWhole(best, face, sinceSend, standpoint);
        else baseline.write(best, hasSteps, standpoint, editor);
        return best;
    }

    private BitWriter shortest(Baseline baseline, Face face, long sinceSend, boolean hasSteps, Standpoint standpoint) {
        byCells.clear();
        baseline.write(byCells, hasSteps, standpoint, editor);
        if (byCells.lengthBits() <= baseline.type.leastWholeBits(face, sinceSend)) return byCells;
        whole.clear();
        baseline.type.writeWhole(whole, face, sinceSend, standpoint);
        return whole.lengthBits() < byCells.lengthBits() ? whole : byCells;
    }
}
