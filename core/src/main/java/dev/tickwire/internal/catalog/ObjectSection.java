package dev.tickwire.internal.catalog;

import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import java.util.List;

/** Some of an object's fields, which are written together from one of its faces. */
final class ObjectSection {
    private final int[] fields;
    private final boolean[] isScalar;
    private final Layout layout;

    ObjectSection(ObjectModel model, List<FieldModel> members, Layouts layouts) {
        this(model, members, layouts.ofState(members));
    }

    /** The layout may begin with members of its own, whose words the caller supplies. */
    ObjectSection(ObjectModel model, List<FieldModel> members, Layout layout) {
        this.layout = layout;
        fields = members.stream().mapToInt(model.fields()::indexOf).toArray();
        isScalar = new boolean[fields.length];
        for (int i = 0; i < fields.length; i++) isScalar[i] = members.get(i).codec() instanceof Codec.Scalar;
    }

    List<CatalogField> describe() {
        return layout.section().fields();
    }

    double maxBytes() {
        return layout.maxBytes();
    }

    /** Writes the section from whatever words the pen holds, followed by the fields'. */
    void write(Pen pen, Face face) {
        Ints words = pen.words;
        for (int i = 0; i < fields.length; i++) {
            if (isScalar[i]) words.add(face.stored(fields[i]));
            else words.addAll(face.words(fields[i]));
        }
        layout.write(pen, words.items(), 0);
        words.clear();
    }
}
