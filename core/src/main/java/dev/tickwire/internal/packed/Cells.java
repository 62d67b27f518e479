package dev.tickwire.internal.packed;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.packed.Cell;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A type's {@link Cell}s, as arrays for the loop that runs for each changed object. */
final class Cells {
    private static final long ANY_INT = 1L << Integer.SIZE;

    final int count;
    final int fieldCount;
    final Codec[] codecs;
    final int[] fields;

    /** The field of a cell that a face has as a stored integer, and -1 for one that is among its field's words. */
    final int[] storedFields;

    /** All ones for a numeric cell, and otherwise zero. */
    final int[] numericMasks;

    /** What a cell's arithmetic is modulo. */
    final long[] moduli;

    /** Zero for a cell that is no scalar. */
    final int[] widthsBits;

    /** Whether any cell is in a field that is no scalar. */
    final boolean hasWords;

    /** The cell of the library's field for teleports, or -1. */
    final int epoch;

    Cells(List<Field> described) {
        List<Cell> cells = Cell.of(described);
        count = cells.size();
        fieldCount = described.size();
        codecs = cells.stream().map(Cell::codec).toArray(Codec[]::new);
        fields = cells.stream().mapToInt(Cell::field).toArray();
        numericMasks =
                cells.stream().mapToInt(cell -> cell.isNumeric() ? -1 : 0).toArray();
        moduli = cells.stream()
                .mapToLong(cell -> cell.isNumeric() ? ((Codec.Scalar) cell.codec()).steps() : ANY_INT)
                .toArray();
        widthsBits = Stream.of(codecs)
                .mapToInt(codec -> codec instanceof Codec.Scalar scalar ? scalar.widthBits() : 0)
                .toArray();
        storedFields = IntStream.of(fields)
                .map(field -> described.get(field).codec() instanceof Codec.Scalar ? field : -1)
                .toArray();
        hasWords = IntStream.of(storedFields).anyMatch(field -> field < 0);
        epoch = IntStream.range(0, count)
                .filter(cell -> Field.EPOCH.equals(described.get(fields[cell]).hint()))
                .findAny()
                .orElse(-1);
    }

    /** Returns the number nearest to zero that a cell's arithmetic takes for the same as a difference of two of its own. */
    int shortWay(int cell, long difference) {
        long modulus = moduli[cell];
        if (2 * difference >= modulus) return (int) (difference - modulus);
        return (int) (2 * difference < -modulus ? difference + modulus : difference);
    }
}
