package dev.tickwire.internal.packed;

import dev.tickwire.internal.replication.Event;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.packed.Kind;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the objects or events of one type. */
final class PackedType {
    private static final int MASK_CHUNK_BITS = 32;
    /** Stands for the width of a field that has no fixed one. It is too much for a piece. */
    private static final int COMPOSITE = Long.SIZE;

    final Cells cells;
    /** Its number in an audit. */
    final int account;

    private final long header;
    private final int headerBits;
    private final Codec[] codecs;
    private final int[] widthsBits;

    /** All ones for a field that is a tick, and zero for another scalar. */
    private final int[] tickMasks;

    /** Those that depend on a {@link Standpoint}. */
    private final int[] personalFields;

    /** The header is the kind and type with which one appears. */
    PackedType(int account, long header, int headerBits, List<Field> fields, boolean hasAliases) {
        this.account = account;
        cells = new Cells(fields);
        this.header = header;
        this.headerBits = headerBits;
        codecs = fields.stream().map(Field::codec).toArray(Codec[]::new);
        widthsBits = Stream.of(codecs)
                .mapToInt(codec -> codec instanceof Codec.Scalar scalar ? scalar.widthBits() : COMPOSITE)
                .toArray();
        tickMasks = Stream.of(codecs)
                .mapToInt(codec -> codec instanceof Codec.Tick ? -1 : 0)
                .toArray();
        personalFields = IntStream.range(0, codecs.length)
                .filter(field -> codecs[field].contains(Codec.Tick.class)
                        || (hasAliases && codecs[field].contains(Codec.Ref.class)))
                .toArray();
    }

    void writeAppearance(BitWriter out, Face face, Standpoint standpoint) {
        out.write(header, headerBits);
        for (int field = 0; field < codecs.length; field++) writeField(out, face, field, standpoint);
    }

    void writeAppearance(BitWriter out, Event event, Standpoint standpoint) {
        out.write(header, headerBits);
        int at = 0;
        for (int field = 0; field < codecs.length; field++) {
            long bitsBefore = out.lengthBits();
            at = Words.write(out, codecs[field], event.words(), at, standpoint);
            standpoint.charge(this, field, out.lengthBits() - bitsBefore);
        }
    }

    boolean hasChanged(Face face, long sinceSend) {
        for (int field = 0; field < codecs.length; field++) {
            if (face.changedSince(field, sinceSend)) return true;
        }
        return false;
    }

    /** Tells whether a change holds a tick or may hold an alias, and so differs from viewer to viewer. */
    boolean hasPersonalChange(Face face, long sinceSend) {
        for (int field : personalFields) {
            if (face.changedSince(field, sinceSend)) return true;
        }
        return false;
    }

    /** Returns what {@link #writeChange} would write as one piece, or 0 unless it is of scalars alone and fits in one. */
    long changeAsPiece(Face face, long sinceSend) {
        long mask = 0;
        long values = 0;
        int valueBits = 0;
        // Which fields have changed is hard to predict, so the loop has no branch.
        for (int field = 0; field < codecs.length; field++) {
            int changed = face.changedMask(field, sinceSend);
            int widthBits = widthsBits[field] & changed;
            mask = mask << 1 | (changed & 1);
            values = values << widthBits | Integer.toUnsignedLong(face.stored(field) & changed);
            valueBits += widthBits;
        }
        int lengthBits = codecs.length + valueBits;
        return lengthBits > BitWriter.MAX_WIDTH_BITS ? 0 : BitWriter.piece(mask << valueBits | values, lengthBits);
    }

    /** Writes the mask and the values of the fields that have changed. */
    void writeChange(BitWriter out, Face face, long sinceSend, Standpoint standpoint) {
        for (int from = 0; from < codecs.length; from += MASK_CHUNK_BITS) {
            int to = Math.min(codecs.length, from + MASK_CHUNK_BITS);
            long mask = 0;
            for (int field = from; field < to; field++)
                mask = mask << 1 | (face.changedSince(field, sinceSend) ? 1 : 0);
            out.write(mask, to - from);
        }
        for (int field = 0; field < codecs.length; field++) {
            standpoint.charge(this, field, 1);
            if (face.changedSince(field, sinceSend)) writeField(out, face, field, standpoint);
        }
    }

    /** Returns the length of a {@linkplain #writeWhole whole entry}, leaving out the values that are no scalars. */
    int leastWholeBits(Face face, long sinceSend) {
        int bits = Kind.BITS + codecs.length;
        for (int field = 0; field < codecs.length; field++) {
            if (widthsBits[field] != COMPOSITE) bits += widthsBits[field] & face.changedMask(field, sinceSend);
        }
        return bits;
    }

    /** Writes revision 2's whole entry: for each field a bit, and its value if it has changed. */
    void writeWhole(BitWriter out, Face face, long sinceSend, Standpoint standpoint) {
        out.write(Kind.WHOLE, Kind.BITS);
        for (int field = 0; field < codecs.length; field++) {
            boolean hasChanged = face.changedSince(field, sinceSend);
            out.write(hasChanged ? 1 : 0, 1);
            standpoint.charge(this, field, 1);
            if (hasChanged) writeField(out, face, field, standpoint);
        }
    }

    private void writeField(BitWriter out, Face face, int field, Standpoint standpoint) {
        long bitsBefore = out.lengthBits();
        if (widthsBits[field] == COMPOSITE) {
            Words.write(out, codecs[field], face.words(field), 0, standpoint);
        } else {
            int value = face.stored(field) - (standpoint.clockZero() & tickMasks[field]);
            out.write(Integer.toUnsignedLong(value), widthsBits[field]);
        }
        standpoint.charge(this, field, out.lengthBits() - bitsBefore);
    }
}
