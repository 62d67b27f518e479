package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.ObjectModel;

/** An object's fields as some viewers know them: each one's value, stamped with the send on which it last changed. */
public class Face {
    final int[] stored;
    final int[][] words;
    final long[] stamps;
    private final ObjectModel model;
    private final int slot;

    Face(ObjectModel model, int slot, int[] stored, int[][] words, long[] stamps) {
        this.model = model;
        this.slot = slot;
        this.stored = stored;
        this.words = words;
        this.stamps = stamps;
    }

    public final ObjectModel model() {
        return model;
    }

    /** Returns the object's place in the table, which another may take once this one is removed. */
    public final int slot() {
        return slot;
    }

    /** Returns a scalar field's stored integer. */
    public final int stored(int field) {
        return stored[field];
    }

    /** Returns any other field's words, as {@link Mapping} describes them. */
    public final int[] words(int field) {
        return words[field];
    }

    public final boolean changedSince(int field, long send) {
        return stamps[field] > send;
    }

    /** Returns all ones where {@link #changedSince} is true, and otherwise zero. */
    public final int changedMask(int field, long send) {
        return (int) ((send - stamps[field]) >> 63);
    }

    /** Returns roughly what its public fields' changes would take on any wire, which is zero only if there are none. */
    final long changeBytes(long sinceSend) {
        long bytes = 0;
        for (int field = 0; field < model.publicCount(); field++) {
            if (changedSince(field, sinceSend))
                bytes += Short.BYTES + (words.length == 0 ? 0L : (long) words[field].length * Integer.BYTES);
        }
        return bytes;
    }

    final boolean hasReferenceChanged(long sinceSend) {
        for (int field : model.referring()) {
            if (changedSince(field, sinceSend)) return true;
        }
        return false;
    }

    /**
     * Returns a size that no wire's encoding of the object exceeds, but for any padding of fixed bytes. The owner's fields
     * are left out, or their size would show in how others' views fill.
     */
    final long roomBytes() {
        long count = model.publicCount() + 1L;
        for (int field = Math.min(words.length, model.publicCount()) - 1; field >= 0; field--)
            count += words[field].length;
        return count * Long.BYTES;
    }
}
