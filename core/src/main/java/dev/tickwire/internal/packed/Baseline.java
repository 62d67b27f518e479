package dev.tickwire.internal.packed;

import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.packed.Golomb;
import dev.tickwire.internal.wire.packed.Kind;
import java.util.Arrays;

/**
 * One object as some viewers of revision 2 hold it, with the change that last brought it there. It has only what they have
 * been shown, so no entry that is written from it can tell of anything else.
 */
final class Baseline {
    // A cell's ints. Its step is not zero if it has just changed, and what was expected is the step before that.
    private static final int VALUE = 0;
    private static final int STEP = 1;
    private static final int EXPECTED = 2;
    private static final int INTS_PER_CELL = 3;

    private static final int[][] NO_WORDS = {};

    final PackedType type;
    private final Cells cells;
    private final int[] ints;

    /** Each field's words, which are the face's own array for as long as the field stays the same. */
    private final int[][] fieldWords;

    /** For a cell that is no scalar: its words, and those that it had before it last changed. */
    private final int[][] words;

    private final int[][] oldWords;

    /** The sends of its last two changes. */
    private long send;

    private long sendBefore;

    Baseline(PackedType type, Face face) {
        this.type = type;
        cells = type.cells;
        ints = new int[cells.count * INTS_PER_CELL];
        fieldWords = cells.hasWords ? new int[cells.fieldCount][] : NO_WORDS;
        words = cells.hasWords ? new int[cells.count][] : NO_WORDS;
        oldWords = cells.hasWords ? new int[cells.count][] : NO_WORDS;
        advance(face, Long.MAX_VALUE, -1);
        for (int cell = 0; cell < cells.count; cell++) ints[cell * INTS_PER_CELL + STEP] = 0;
    }

    /** Takes a change from one send to another, which its viewers are about to get an entry for. */
    void advance(Face face, long sinceSend, long toSend) {
        sendBefore = send;
        send = toSend;
        int[] ints = this.ints;
        for (int cell = 0, at = 0; at < ints.length; cell++, at += INTS_PER_CELL) {
            int field = cells.storedFields[cell];
            int value = field < 0 ? ints[at + VALUE] : face.stored(field);
            if (((value ^ ints[at + VALUE]) | ints[at + STEP] | ints[at + EXPECTED]) == 0) continue;
            ints[at + EXPECTED] = ints[at + STEP] & cells.numericMasks[cell];
            take(cell, value);
        }
        if (cells.hasWords) takeWords(face);
        // Teleports can bring it round to the value that it had.
        if (cells.epoch >= 0 && face.changedSince(cells.fields[cells.epoch], sinceSend)) {
            ints[cells.epoch * INTS_PER_CELL + STEP] = 1;
        }
    }

    /** Tells whether it has advanced since it was made. Until then, a viewer may have steps that it knows nothing of. */
    boolean hasChanged() {
        return send >= 0;
    }

    /** Tells whether it changed on two sends running. */
    boolean isSteady() {
        return sendBefore == send - 1;
    }

    /** Returns the change as a piece of a 1 and an entry on course. It is 0 if there is none, or a whole one may be shorter. */
    long onCourse() {
        long code = 1;
        int lengthBits = 1;
        int wholeBits = 1 + cells.fieldCount;
        int[] ints = this.ints;
        for (int cell = 0, at = 0; at < ints.length; cell++, at += INTS_PER_CELL) {
            int step = ints[at + STEP];
            int expected = ints[at + EXPECTED];
            if (expected == 0) {
                if (step != 0) return 0;
                continue;
            }
            long count = Golomb.fold(cells.shortWay(cell, (long) step - expected));
            int bits = Golomb.bits(count);
            code = code << bits | (count + 1);
            lengthBits += bits;
            if (step != 0) wholeBits += cells.widthsBits[cell];
        }
        return lengthBits > Math.min(wholeBits, BitWriter.MAX_WIDTH_BITS) ? 0 : BitWriter.piece(code, lengthBits);
    }

    /** Charges for what {@link #onCourse} returns. */
    void chargeOnCourse(Standpoint standpoint) {
        for (int cell = 0, at = 0; at < ints.length; cell++, at += INTS_PER_CELL) {
            if (ints[at + EXPECTED] == 0) continue;
            long count = Golomb.fold(cells.shortWay(cell, (long) ints[at + STEP] - ints[at + EXPECTED]));
            standpoint.charge(type, cells.fields[cell], Golomb.bits(count));
        }
    }

    /**
     * Writes the change as the shortest kind of entry but a whole one, beginning with that kind.
     *
     * @param hasSteps whether the viewer has the steps from before it
     */
    void write(BitWriter out, boolean hasSteps, Standpoint standpoint, ListEditor editor) {
        int kind = hasSteps ? shortestKind() : Kind.AFRESH;
        out.write(kind, Kind.BITS);
        for (int cell = 0; cell < cells.count; cell++) {
            int step = ints[cell * INTS_PER_CELL + STEP];
            int expected = ints[cell * INTS_PER_CELL + EXPECTED];
            long bitsBefore = out.lengthBits();
            if (expected != 0 && kind != Kind.AFRESH) {
                Golomb.writeSigned(out, cells.shortWay(cell, (long) step - expected));
            } else if (kind != Kind.ON_COURSE) {
                out.write(step == 0 ? 0 : 1, 1);
                if (step != 0) writeChange(out, cell, standpoint, editor);
            }
            standpoint.charge(type, cells.fields[cell], out.lengthBits() - bitsBefore);
        }
    }

    private int shortestKind() {
        int savedBits = 0;
        int idleCells = 0;
        boolean hasNews = false;
        for (int cell = 0; cell < cells.count; cell++) {
            int step = ints[cell * INTS_PER_CELL + STEP];
            int expected = ints[cell * INTS_PER_CELL + EXPECTED];
            if (expected == 0) {
                idleCells++;
                hasNews |= step != 0;
            } else {
                savedBits += step == 0 ? 1 : 1 + Golomb.bits(Golomb.fold(step));
                savedBits -= Golomb.bits(Golomb.fold(cells.shortWay(cell, (long) step - expected)));
            }
        }
        if (hasNews) return savedBits > 0 ? Kind.WITH_NEWS : Kind.AFRESH;
        return savedBits + idleCells > 0 ? Kind.ON_COURSE : Kind.AFRESH;
    }

    private void writeChange(BitWriter out, int cell, Standpoint standpoint, ListEditor editor) {
        Codec codec = cells.codecs[cell];
        if (cells.numericMasks[cell] != 0) Golomb.writeSigned(out, ints[cell * INTS_PER_CELL + STEP]);
        else if (codec instanceof Codec.Scalar) out.write(ints[cell * INTS_PER_CELL + VALUE], cells.widthsBits[cell]);
        else if (codec instanceof Codec.ListOf list)
            editor.write(out, list.item(), oldWords[cell], words[cell], standpoint);
        else Words.write(out, codec, words[cell], 0, standpoint);
    }

    private void take(int cell, int value) {
        int at = cell * INTS_PER_CELL;
        ints[at + STEP] =
                cells.shortWay(cell, Integer.toUnsignedLong(value) - Integer.toUnsignedLong(ints[at + VALUE]));
        ints[at + VALUE] = value;
    }

    private void takeWords(Face face) {
        for (int cell = 0; cell < cells.count; ) {
            int field = cells.fields[cell];
            if (cells.storedFields[cell] >= 0 || face.words(field) == fieldWords[field]) {
                cell++;
                continue;
            }
            int[] fresh = face.words(field);
            fieldWords[field] = fresh;
            for (int from = 0; cell < cells.count && cells.fields[cell] == field; cell++)
                from = takeWords(cell, fresh, from);
        }
    }

    /** Takes a cell from among its field's words, and returns the index after it. */
    private int takeWords(int cell, int[] fresh, int from) {
        if (cells.codecs[cell] instanceof Codec.Scalar) {
            take(cell, fresh[from]);
            return from + 1;
        }
        boolean isLast = cell + 1 == cells.count || cells.fields[cell + 1] != cells.fields[cell];
        int to = isLast ? fresh.length : Words.end(cells.codecs[cell], fresh, from);
        int[] old = words[cell];
        if (old == null || !Arrays.equals(fresh, from, to, old, 0, old.length)) {
            oldWords[cell] = old;
            words[cell] = to - from == fresh.length ? fresh : Arrays.copyOfRange(fresh, from, to);
            ints[cell * INTS_PER_CELL + STEP] = 1;
        }
        return to;
    }
}
