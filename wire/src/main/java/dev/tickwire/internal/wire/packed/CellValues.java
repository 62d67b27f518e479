package dev.tickwire.internal.wire.packed;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One object as a viewer of revision 2 holds it: each cell's value, and the step of each that is numeric. */
final class CellValues {
    private final List<Field> fields;
    private final List<Cell> cells;
    private final Map<String, Object> shown;

    /** Null only for the instance, before its first entry. */
    private final @Nullable Object[] values;

    private final long[] stored;
    private final long[] steps;
    private int nextCell;

    /** Keeps a map of plain values, by field, up to date. */
    CellValues(List<Field> fields, List<Cell> cells, Map<String, Object> shown) {
        this.fields = fields;
        this.cells = cells;
        this.shown = shown;
        values = new Object[cells.size()];
        stored = new long[cells.size()];
        steps = new long[cells.size()];
    }

    void readAppearance(BitReader in) {
        read(in, Kind.WHOLE, true);
    }

    void readEntry(BitReader in, int kind) {
        if (kind != Kind.WHOLE && shown.size() < fields.size()) {
            throw ProtocolException.malformed(
                    "the instance's first entry is of kind " + kind + ", and must be of kind 3");
        }
        read(in, kind, false);
    }

    private void read(BitReader in, int kind, boolean hasAll) {
        int cell = 0;
        for (int field = 0; field < fields.size(); field++) {
            int firstCell = cell;
            boolean isWhole = hasAll || (kind == Kind.WHOLE && in.read(1) == 1);
            boolean hasChanged = isWhole;
            for (; cell < cells.size() && cells.get(cell).field() == field; cell++) {
                try {
                    hasChanged |= readCell(in, cell, kind, isWhole);
                } catch (ProtocolException e) {
                    throw e.in(cells.get(cell).path());
                }
            }
            if (!hasChanged) continue;
            nextCell = firstCell;
            shown.put(fields.get(field).name(), assemble(fields.get(field).codec()));
        }
    }

    /** Tells whether the entry has anything for it. */
    private boolean readCell(BitReader in, int index, int kind, boolean isWhole) {
        Cell cell = cells.get(index);
        long step = kind < Kind.AFRESH ? steps[index] : 0;
        steps[index] = 0;
        boolean isFlagged = kind == Kind.WITH_NEWS || kind == Kind.AFRESH;
        if (!isWhole && step == 0 && !(isFlagged && in.read(1) == 1)) return false;

        if (cell.isNumeric()) {
            Codec.Scalar scalar = (Codec.Scalar) cell.codec();
            long now = isWhole
                    ? in.read(scalar.widthBits())
                    : Math.floorMod(stored[index] + step + Golomb.readSigned(in), scalar.steps());
            if (values[index] != null) steps[index] = Math.floorMod(now - stored[index], scalar.steps());
            stored[index] = now;
            values[index] = scalar.plain(now);
        } else if (!isWhole && cell.codec() instanceof Codec.ListOf list) {
            values[index] = Edits.read(in, list, (List<?>) requireNonNull(values[index]));
        } else {
            values[index] = ValueReader.CLIENT.read(in, cell.codec());
        }
        return true;
    }

    private Object assemble(Codec codec) {
        if (!(codec instanceof Codec.RecordOf record)) return requireNonNull(values[nextCell++]);
        Map<String, Object> parts = new LinkedHashMap<>();
        for (Field part : record.fields()) parts.put(part.name(), assemble(part.codec()));
        return Collections.unmodifiableMap(parts);
    }
}
