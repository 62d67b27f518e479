package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.wire.Codec;

/**
 * The other faces of an object that has TRUSTED fields. An encoder is handed one of these in place of the replica, so
 * neither the values nor the times of their changes are within its reach.
 */
final class Redaction {
    /** The guarded fields are empty, and have never changed. */
    final Face untrusted;

    /** For the one update in which a viewer's standing changes. The guarded fields count as changed since any send. */
    final Face newlyTrusted;

    final Face newlyUntrusted;

    private final Face whole;
    private final int[] open;

    Redaction(Face whole) {
        this.whole = whole;
        ObjectModel model = whole.model();
        int[] stored = whole.stored.clone();
        int[][] words = whole.words.clone();
        long[] stamps = new long[stored.length];
        long[] turning = new long[stored.length];
        Ints empty = new Ints();
        for (int index : model.guarded()) {
            FieldModel field = model.fields().get(index);
            empty.clear();
            field.mapping().flatten(null, entity -> 0, empty);
            if (field.codec() instanceof Codec.Scalar) stored[index] = empty.get(0);
            else words[index] = empty.toArray();
            turning[index] = Long.MAX_VALUE;
        }
        Ints others = new Ints();
        for (int index = 0; index < model.publicCount(); index++) {
            if (turning[index] == 0) others.add(index);
        }
        open = others.toArray();
        untrusted = new Face(model, whole.slot(), stored, words, stamps);
        newlyUntrusted = new Face(model, whole.slot(), stored, words, turning);
        newlyTrusted = new Face(model, whole.slot(), whole.stored, whole.words, turning);
    }

    /** Copies the open fields that a send has stamped, and tells whether there were any. */
    boolean catchUp(long send) {
        boolean hasChanged = false;
        for (int field : open) {
            if (whole.stamps[field] != send) continue;
            untrusted.stored[field] = whole.stored[field];
            if (whole.words.length > 0) untrusted.words[field] = whole.words[field];
            untrusted.stamps[field] = send;
            newlyTrusted.stamps[field] = send;
            hasChanged = true;
        }
        return hasChanged;
    }
}
