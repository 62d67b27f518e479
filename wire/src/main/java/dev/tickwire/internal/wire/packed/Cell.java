package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * A value that revision 2 changes by itself: a field, or for a record each of its own fields, to any depth.
 *
 * @param field the index of the object's field that it is in
 * @param path what errors call it
 */
public record Cell(int field, String path, Codec codec) {
    /** A value with no more steps than this is as short whole as its change would be. */
    private static final int MOST_PLAIN_STEPS = 16;

    public static List<Cell> of(List<Field> fields) {
        List<Cell> cells = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++)
            collect(new Cell(i, fields.get(i).name(), fields.get(i).codec()), cells);
        return List.copyOf(cells);
    }

    private static void collect(Cell whole, List<Cell> cells) {
        if (whole.codec instanceof Codec.RecordOf record) {
            for (Field part : record.fields())
                collect(new Cell(whole.field, whole.path + "." + part.name(), part.codec()), cells);
        } else {
            cells.add(whole);
        }
    }

    /** Tells whether it is predicted from its last step. */
    public boolean isNumeric() {
        return codec instanceof Codec.Scalar scalar
                && !(scalar instanceof Codec.Choice)
                && scalar.steps() > MOST_PLAIN_STEPS;
    }
}
