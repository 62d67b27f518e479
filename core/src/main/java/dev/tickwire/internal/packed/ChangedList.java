package dev.tickwire.internal.packed;

import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.packed.Golomb;
import dev.tickwire.internal.wire.packed.Kind;

/** Writes the changed list of a revision 2 update, in which each entry is named by its gap from the one before. */
final class ChangedList {
    /** How an entry that has no gap and is not on course begins, where gaps have no low bits. */
    private static final long NO_GAP = 0b01;

    private static final int NO_GAP_BITS = 2;

    private final BitWriter out;
    private int gapBits;
    private int nextNetId;
    private int count;

    ChangedList(BitWriter out) {
        this.out = out;
    }

    /** Returns an entry, given from its kind on, as a piece for {@link #add(int, long)}, or 0 if it is too long for one. */
    static long asPiece(BitWriter entry) {
        long lengthBits = NO_GAP_BITS + entry.lengthBits();
        if (lengthBits > BitWriter.MAX_WIDTH_BITS) return 0;
        entry.pad();
        return NO_GAP << (Long.SIZE - NO_GAP_BITS) | entry.firstLong() >>> NO_GAP_BITS | lengthBits;
    }

    /** Begins a list whose gaps have so many low bits. */
    void begin(int gapBits) {
        this.gapBits = gapBits;
        nextNetId = 0;
        count = 0;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Returns the number of low bits that would have suited this list's gaps. */
    int bestGapBits() {
        int meanGap = (nextNetId - count) / count;
        return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(meanGap | 1);
    }

    /** Names an object. Its caller writes the rest of the entry, from its kind on. */
    void open(int netId) {
        int gap = netId - nextNetId;
        note(netId);
        out.write(0, 1);
        Golomb.write(out, gap >>> gapBits);
        out.write(gap & ((1 << gapBits) - 1), gapBits);
    }

    /** Adds an entry that is given from its kind on. */
    void add(int netId, BitWriter entry) {
        open(netId);
        int lengthBits = Math.toIntExact(entry.lengthBits());
        entry.pad();
        out.copy(entry, 0, lengthBits);
    }

    /** Adds an entry that is given as it would be written with no gap, in a list whose gaps have no low bits. */
    void add(int netId, long piece) {
        boolean isOnCourse = piece < 0;
        if (isOnCourse && netId == nextNetId) {
            note(netId);
            out.writePiece(piece, 0);
            return;
        }
        open(netId);
        if (isOnCourse) out.write(Kind.ON_COURSE, Kind.BITS);
        out.writePiece(piece, isOnCourse ? 1 : NO_GAP_BITS);
    }

    /** Adds the pieces of the objects right after the last entry's, for as long as they have one. Returns the next netId. */
    int addRun(long[] piecesBySlot, int[] held, int toNetId) {
        if (gapBits > 0) return nextNetId;
        int end = out.gatherPieces(piecesBySlot, held, nextNetId, toNetId);
        count += end - nextNetId;
        nextNetId = end;
        return end;
    }

    private void note(int netId) {
        if (count++ == 0) Golomb.write(out, gapBits);
        nextNetId = netId + 1;
    }
}
