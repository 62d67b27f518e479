package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.Settings;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Works out which objects leave and enter each view. */
public final class Interest {
    /** An object leaves further out than it enters, so that one on the edge doesn't come and go. */
    public static final double LEAVE_FACTOR = 1.1;

    private static final long MAX_APPEARING_BYTES = 64 * 1024;

    /** The instance and the viewer's own player come first, and never leave. */
    private static final int FIXED_PLACES = 2;

    private final ObjectTable table;
    private final double radius;
    private final boolean seesEverything;
    private final @Nullable Double regionWidth;
    private final Grid grid = new Grid();
    private final Ints unplaced = new Ints();
    private final Ints entering = new Ints();
    private long[] byDistance = {};

    /** A slot is in the view under way if its mark is {@link #mark}, so nothing is cleared between viewers. */
    private int[] marks = {};

    private int mark;

    Interest(ObjectTable table, Settings settings) {
        this.table = table;
        this.radius = settings.viewRadius();
        this.regionWidth = settings.regionWidth();
        this.seesEverything = Double.isInfinite(radius);
    }

    /** Takes in the positions that the table has just sampled. */
    void refresh() {
        if (marks.length < table.slotCount()) marks = new int[table.slotCount() * 2];
        if (seesEverything && regionWidth == null) return;
        grid.clear();
        unplaced.clear();
        for (int slot = ObjectTable.INSTANCE_SLOT + 1; slot < table.slotCount(); slot++) {
            if (!table.isAsOldAs(slot, table.send())) continue;
            if (Double.isNaN(table.x(slot))) unplaced.add(slot);
            else grid.add(slot, table.x(slot), table.y(slot));
        }
        grid.index(regionWidth == null ? radius : Math.min(radius, regionWidth / 2));
    }

    /** Brings a viewer's held objects up to date, and tells the update what left and how many stayed. */
    void review(Viewer viewer, Update update) {
        if (++mark == 0) {
            Arrays.fill(marks, 0);
            mark = 1;
        }
        int own = viewer.own.slot();
        Region region = viewer.region;
        double x = region == null ? table.x(own) : region.centre().x();
        double y = region == null ? table.y(own) : region.centre().y();
        update.gone.clear();
        if (viewer.lastSend == 0) {
            update.keptCount = 1;
            viewer.held.add(own);
        } else {
            if (!hasAllButTheNewborn(viewer) || table.hasRemovedSince(viewer.lastSend)) {
                dropLeavers(viewer, x, y, update.gone);
            }
            update.keptCount = viewer.held.size();
        }
        marks[own] = mark;
        findEntering(viewer, x, y);
        viewer.isFilled = fitsAtAGlance() || keepNearestThatFit(viewer.encoder, x, y);
        for (int i = 0; i < entering.size(); i++) viewer.held.add(entering.get(i));
    }

    private void dropLeavers(Viewer viewer, double x, double y, Ints gone) {
        double leaveSquared = (radius * LEAVE_FACTOR) * (radius * LEAVE_FACTOR);
        boolean anyRemoved = table.hasRemovedSince(viewer.lastSend);
        Region region = viewer.region;
        int[] held = viewer.held.items();
        int end = viewer.held.size();
        int[] gonePlaces = gone.reserve(end);
        int kept = FIXED_PLACES;
        for (int place = FIXED_PLACES; place < end; place++) {
            int slot = held[place];
            boolean isFar = region == null
                    ? table.distanceSquared(slot, x, y) > leaveSquared
                    : region.excludes(table.x(slot), table.y(slot), region.radius() * (LEAVE_FACTOR - 1));
            if (isFar || (anyRemoved && !table.isAsOldAs(slot, viewer.lastSend))) {
                gonePlaces[place - kept] = place;
            } else {
                marks[slot] = mark;
                held[kept++] = slot;
            }
        }
        gone.resize(end - kept);
        viewer.held.resize(kept);
    }

    private void findEntering(Viewer viewer, double x, double y) {
        entering.clear();
        if (viewer.region != null) {
            findInRegion(viewer.region);
        } else if (!seesEverything) {
            addUnmarked(unplaced);
            grid.collectUnmarked(x, y, radius, marks, mark, entering);
        } else if (hasAllButTheNewborn(viewer)) {
            entering.addAll(table.newborn());
        } else {
            for (int slot = ObjectTable.INSTANCE_SLOT + 1; slot < table.slotCount(); slot++) {
                if (table.isAsOldAs(slot, table.send()) && marks[slot] != mark) entering.add(slot);
            }
        }
    }

    private void findInRegion(Region region) {
        grid.collectUnmarked(region.centre().x(), region.centre().y(), region.radius(), marks, mark, entering);
        int[] slots = entering.items();
        int count = 0;
        for (int i = 0; i < entering.size(); i++) {
            if (!region.excludes(table.x(slots[i]), table.y(slots[i]), 0)) slots[count++] = slots[i];
        }
        entering.resize(count);
        addUnmarked(unplaced);
    }

    private boolean hasAllButTheNewborn(Viewer viewer) {
        return seesEverything && viewer.region == null && viewer.isFilled && viewer.lastSend == table.send() - 1;
    }

    private void addUnmarked(Ints slots) {
        for (int i = 0; i < slots.size(); i++) {
            if (marks[slots.get(i)] != mark) entering.add(slots.get(i));
        }
    }

    private boolean fitsAtAGlance() {
        long bytes = 0;
        for (int i = 0; i < entering.size() && bytes <= MAX_APPEARING_BYTES; i++) {
            bytes += table.at(entering.get(i)).roomBytes();
        }
        return bytes <= MAX_APPEARING_BYTES;
    }

    /** Cuts the entering objects down to one update's worth, and at least one. Tells whether all of them fitted. */
    private boolean keepNearestThatFit(Format.Encoder encoder, double x, double y) {
        int count = entering.size();
        if (byDistance.length < count) byDistance = new long[count * 2];
        for (int i = 0; i < count; i++) {
            float squared = (float) table.distanceSquared(entering.get(i), x, y);
            // The bits of floats that aren't negative are in the same order as the floats.
            long nearness = Float.isNaN(squared) ? 0 : Float.floatToRawIntBits(squared);
            byDistance[i] = nearness << Integer.SIZE | entering.get(i);
        }
        Arrays.sort(byDistance, 0, count);
        entering.clear();
        long bits = 0;
        for (int i = 0; i < count; i++) {
            int slot = (int) byDistance[i];
            bits += encoder.appearanceBits(table.at(slot));
            if (i > 0 && bits > MAX_APPEARING_BYTES * 8) return false;
            entering.add(slot);
        }
        return true;
    }
}
