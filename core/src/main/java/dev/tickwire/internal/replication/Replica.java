package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Axis;
import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.ObjectModel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An object as clients know it: each field's last sampled value, stamped with the send on which it last changed. */
public final class Replica {
    private static final int[][] NO_WORDS = {};
    private static final Object[] NO_TEXTS = {};
    private static final int[] UNSAMPLED = {};

    private final ObjectTable table;
    private final ObjectModel model;
    private final Object source;
    private final int slot;
    private final int id;
    private final int[] stored;
    private final long[] stamps;
    private final int[][] words;

    /** The strings that were last flattened. They can't change, so the same one needs no second look. */
    private final @Nullable Object[] texts;

    private boolean isUnseen;
    private boolean removed;
    private long lastSend;
    private int teleports;
    private long teleportSend = -1;

    Replica(ObjectTable table, ObjectModel model, Object source, int slot, int id, long firstSend) {
        this.table = table;
        this.model = model;
        this.source = source;
        this.slot = slot;
        this.id = id;
        int count = model.fields().size();
        boolean allScalar = model.composites().length == 0;
        stored = new int[count];
        stamps = new long[count];
        words = allScalar ? NO_WORDS : new int[count][];
        texts = allScalar ? NO_TEXTS : new Object[count];
        Arrays.fill(stamps, firstSend);
        Arrays.fill(words, UNSAMPLED);
    }

    public ObjectModel model() {
        return model;
    }

    /** Returns the game's own object. */
    public Object source() {
        return source;
    }

    /** Returns its place in the table, which another object may take once this one is removed. */
    public int slot() {
        return slot;
    }

    /** Returns the id by which fields refer to it, or zero if none can. */
    public int id() {
        return id;
    }

    public boolean isIn(ObjectTable other) {
        return table == other;
    }

    /** Tells whether it is outside the world, and sent only to its own viewer, as a spectator is. */
    public boolean isUnseen() {
        return isUnseen;
    }

    public boolean isRemoved() {
        return removed;
    }

    /** Tells whether a send has found it gone, and so emptied every field that referred to it. */
    public boolean isForgotten() {
        return removed && table.send() > lastSend;
    }

    /** Returns a scalar field's stored integer. */
    public int stored(int field) {
        return stored[field];
    }

    /** Returns any other field's words, as {@link Mapping} describes them. */
    public int[] words(int field) {
        return words[field];
    }

    public boolean changedSince(int field, long send) {
        return stamps[field] > send;
    }

    /** Returns all ones where {@link #changedSince} is true, and otherwise zero. */
    public int changedMask(int field, long send) {
        return (int) ((send - stamps[field]) >> 63);
    }

    public void teleport() {
        if (teleportSend == table.send()) return;
        teleportSend = table.send();
        teleports++;
    }

    /** Returns between how many sends the game has said that it jumped. */
    public int teleports() {
        return teleports;
    }

    void markUnseen() {
        isUnseen = true;
    }

    void markRemoved() {
        removed = true;
        lastSend = table.send();
    }

    double coordinate(Axis axis) {
        return axis.field().coordinate(stored[axis.index()]);
    }

    /** Returns a size that no wire's encoding of the whole object exceeds, but for any padding of fixed bytes. */
    long roomBytes() {
        long count = stored.length + 1L;
        for (int[] each : words) count += each.length;
        return count * Long.BYTES;
    }

    /** Reads the game's object, and tells whether a public field has changed. */
    boolean sample(long send, Mapping.Ids ids, Ints scratch) {
        int lowestChanged = Integer.MAX_VALUE;
        scratch.clear();
        int[] fresh = scratch.reserve(stored.length);
        model.sampler().sample(source, fresh);
        if (teleports != 0 && model.epochField() >= 0) fresh[model.epochField()] = teleports % FieldModel.EPOCHS;
        for (int field : model.scalars()) {
            if (fresh[field] == stored[field]) continue;
            stored[field] = fresh[field];
            stamps[field] = send;
            lowestChanged = Math.min(lowestChanged, field);
        }
        for (int field : model.composites()) {
            if (!sampleWords(field, ids, scratch)) continue;
            stamps[field] = send;
            lowestChanged = Math.min(lowestChanged, field);
        }
        return lowestChanged < model.publicCount();
    }

    private boolean sampleWords(int index, Mapping.Ids ids, Ints scratch) {
        FieldModel field = model.fields().get(index);
        Object value = field.get(source);
        if (value != null && value == texts[index]) return false;
        texts[index] = value instanceof String ? value : null;
        scratch.clear();
        field.mapping().flatten(value, ids, scratch);
        if (scratch.matches(words[index])) return false;
        words[index] = scratch.toArray();
        return true;
    }
}
