package dev.tickwire.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Budget;
import dev.tickwire.internal.model.Ints;
import java.util.Arrays;

/** Chooses which of a view's changes go in an update under a game's {@link Budget}. An instance's viewers take turns with it. */
final class Rationing {
    private static final long HELD_BACK = Long.MAX_VALUE;

    /** An object at the viewer's feet counts as this share of the mean distance away, which limits its advantage. */
    private static final double NEARNESS = 0.25;

    /** Every kept place that may be held back. */
    private final Ints places = new Ints();

    private final ObjectTable table;
    private final Whereabouts whereabouts;
    private final double[] bandDistances;
    private final int[] bandIntervals;
    private final Ints due = new Ints();
    private long[] sinceBySlot = {};
    private boolean[] urgentBySlot = {};
    private long[] keys = {};

    Rationing(ObjectTable table, Whereabouts whereabouts, Budget budget, int sendRate) {
        this.table = table;
        this.whereabouts = whereabouts;
        bandDistances =
                budget.bands().stream().mapToDouble(Budget.Band::distance).toArray();
        bandIntervals = budget.bands().stream()
                .mapToInt(band -> band.interval(sendRate))
                .toArray();
    }

    long sinceSendOf(int slot) {
        return sinceBySlot[slot];
    }

    boolean isUrgent(int slot) {
        return urgentBySlot[slot];
    }

    /**
     * Call this when a view has been reviewed.
     *
     * @param isLast holds nothing back, since there will be no later chance
     */
    void choose(Viewer viewer, Update update, boolean isLast) {
        whereabouts.measure();
        Arrears arrears = requireNonNull(viewer.arrears);
        arrears.follow(update.gone, update.keptCount, viewer.held.size(), table.send());
        if (sinceBySlot.length < table.slotCount()) {
            sinceBySlot = new long[table.slotCount() * 2];
            urgentBySlot = new boolean[sinceBySlot.length];
        }
        sinceBySlot[ObjectTable.INSTANCE_SLOT] = viewer.lastSend;
        sinceBySlot[viewer.own.slot()] = viewer.lastSend;
        urgentBySlot[ObjectTable.INSTANCE_SLOT] = true;
        urgentBySlot[viewer.own.slot()] = true;

        update.privatePlaces = places;
        places.clear();
        due.clear();
        for (int place = Interest.FIXED_PLACES; place < update.keptCount; place++) {
            int slot = viewer.held.get(place);
            places.add(place);
            Face face = viewer.standing.faceOf(table.at(slot));
            long asOfSend = arrears.asOfSends[place];
            boolean hasChanged = face.changeBytes(asOfSend) > 0;
            // A stale reference could come to name another object, and a stale secret is no longer the viewer's.
            boolean isUrgent = isLast || viewer.standing.hasTurned(slot) || face.hasReferenceChanged(asOfSend);
            urgentBySlot[slot] = isUrgent;
            if (!hasChanged || isUrgent) {
                release(viewer, arrears, place, hasChanged);
                continue;
            }
            sinceBySlot[slot] = HELD_BACK;
            if (table.send() - arrears.toldSends[place] >= intervalAt(distance(viewer, slot))) due.add(place);
        }

        if (viewer.allowance == null) {
            for (int i = 0; i < due.size(); i++) release(viewer, arrears, due.get(i), true);
        } else if (viewer.allowance.isOpen()) {
            releaseWhatFits(viewer, arrears, viewer.allowance);
        }
    }

    /** An object's claim grows for as long as it waits, so each comes first in the end. */
    private void releaseWhatFits(Viewer viewer, Arrears arrears, Allowance allowance) {
        int count = due.size();
        if (keys.length < count) keys = new long[count * 2];
        double total = 0;
        for (int i = 0; i < count; i++) total += distance(viewer, viewer.held.get(due.get(i)));
        double nearest = total > 0 ? NEARNESS * total / count : 1;
        for (int i = 0; i < count; i++) {
            int place = due.get(i);
            int slot = viewer.held.get(place);
            double importance = table.questions().importanceOf(viewer.own, table.at(slot));
            double claim =
                    (table.send() - arrears.toldSends[place]) * importance / (1 + distance(viewer, slot) / nearest);
            // The bits of floats that aren't negative are in the same order as the floats.
            keys[i] = (long) Float.floatToRawIntBits((float) claim) << Integer.SIZE | place;
        }
        Arrays.sort(keys, 0, count);
        for (int i = count - 1; i >= 0; i--) {
            int place = (int) keys[i];
            Face face = viewer.standing.faceOf(table.at(viewer.held.get(place)));
            if (!allowance.trySpend(face.changeBytes(arrears.asOfSends[place]))) return;
            release(viewer, arrears, place, true);
        }
    }

    private void release(Viewer viewer, Arrears arrears, int place, boolean hasChanged) {
        sinceBySlot[viewer.held.get(place)] = arrears.asOfSends[place];
        arrears.asOfSends[place] = table.send();
        if (hasChanged) arrears.toldSends[place] = table.send();
    }

    private int intervalAt(double distance) {
        int interval = 1;
        for (int band = 0; band < bandDistances.length; band++) {
            if (distance > bandDistances[band]) interval = Math.max(interval, bandIntervals[band]);
        }
        return interval;
    }

    /** Returns that to the object's edge, or zero if either has no position. */
    private double distance(Viewer viewer, int slot) {
        double squared = table.distanceSquared(slot, viewer.scope.middleX(), viewer.scope.middleY());
        return Double.isFinite(squared) ? Math.max(0, Math.sqrt(squared) - whereabouts.extentOf(slot)) : 0;
    }
}
