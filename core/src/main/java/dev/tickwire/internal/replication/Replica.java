package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Axis;
import dev.tickwire.internal.model.FieldModel;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.ObjectModel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An object as it was last sampled, with all of its fields. */
public final class Replica extends Face {
    private static final int[][] NO_WORDS = {};
    private static final Object[] NO_TEXTS = {};
    private static final int[] UNSAMPLED = {};

    /** Null unless it has TRUSTED fields. */
    final @Nullable Redaction redaction;

    /** Its place in the order of the instance's spawns. */
    final long serial;

    final ObjectTable table;
    private final Object source;
    private final int id;
    private final @Nullable Flight flight;
    private final long firstSend;

    /** The strings that were last flattened. They can't change, so the same one needs no second look. */
    private final @Nullable Object[] texts;

    private @Nullable Outlook outlook;
    private boolean isUnseen;
    private boolean removed;
    private long lastSend;
    private int teleports;
    private long teleportSend = -1;

    Replica(ObjectTable table, ObjectModel model, Object source, int slot, int id, long serial) {
        super(
                model,
                slot,
                new int[model.fields().size()],
                model.composites().length == 0
                        ? NO_WORDS
                        : new int[model.fields().size()][],
                new long[model.fields().size()]);
        this.table = table;
        this.source = source;
        this.id = id;
        this.serial = serial;
        firstSend = table.send() + 1;
        texts = words.length == 0 ? NO_TEXTS : new Object[words.length];
        Arrays.fill(stamps, firstSend);
        Arrays.fill(words, UNSAMPLED);
        ObjectModel.Position position = model.position();
        flight = position == null || position.formula() == null ? null : new Flight(position.formula());
        redaction = model.guarded().length == 0 ? null : new Redaction(this);
    }

    /** Returns the game's own object. */
    public Object source() {
        return source;
    }

    /** Returns the id by which fields refer to it, or zero if none can. One that can hide always has one, below zero. */
    public int id() {
        return id;
    }

    /** Returns a number that no other object of its instance ever has. */
    public long serial() {
        return serial;
    }

    /** Returns what a viewer that it doesn't trust knows of it. */
    public Face publicFace() {
        return redaction == null ? this : redaction.untrusted;
    }

    /** Returns null unless it moves by formula. */
    public @Nullable Flight flight() {
        return flight;
    }

    /** Returns how a player looks at the world. */
    public Outlook outlook() {
        if (outlook == null) outlook = new Outlook();
        return outlook;
    }

    public void setOutlook(Outlook outlook) {
        this.outlook = outlook;
    }

    /** Returns the last tick on which it was known, without being sampled, to be as it had been. */
    public long restTick() {
        return table.restTick();
    }

    public boolean isIn(ObjectTable other) {
        return table == other;
    }

    /** Tells whether it is outside the world, and sent only to its own viewer, as a spectator is. */
    public boolean isUnseen() {
        return isUnseen;
    }

    public boolean hasBeenSampled() {
        return firstSend <= table.send();
    }

    public boolean isRemoved() {
        return removed;
    }

    /** Tells whether a send has found it gone, and so emptied every field that referred to it. */
    public boolean isForgotten() {
        return removed && table.send() > lastSend;
    }

    /** Tells whether it was in its slot on some send. */
    boolean wasThereOn(long send) {
        return firstSend <= send && (!removed || send <= lastSend);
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

    /** Reads the game's object, and tells whether its {@link #publicFace} has changed. */
    boolean sample(long send, Mapping.Ids ids, Ints scratch) {
        ObjectModel model = model();
        int lowestChanged = Integer.MAX_VALUE;
        scratch.clear();
        int[] fresh = scratch.reserve(stored.length);
        model.sampler().sample(source, fresh);
        if (teleports != 0 && model.epochField() >= 0)
            fresh[model.epochField()] = Math.floorMod(teleports, FieldModel.EPOCHS);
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
        if (lowestChanged != Integer.MAX_VALUE || model.position() != null) table.noteStir();
        if (lowestChanged >= model.publicCount() && send != firstSend) return false;
        if (flight != null) flight.catchUp(this, send);
        return redaction == null || redaction.catchUp(send);
    }

    private boolean sampleWords(int index, Mapping.Ids ids, Ints scratch) {
        FieldModel field = model().fields().get(index);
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
