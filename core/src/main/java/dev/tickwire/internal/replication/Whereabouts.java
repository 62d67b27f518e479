package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.ObjectModel;

/** Finds the objects in a bounded {@link Scope}. It is filled on each send on which some viewer has one. */
final class Whereabouts {
    private final ObjectTable table;
    private final double usualRadius;
    private final boolean anyHasExtent;
    private final Grid points = new Grid();
    private final Discs discs = new Discs();
    private final Ints unplaced = new Ints();
    private final Ints reaching = new Ints();
    private double[] extents = {};
    private long filledSend;
    private long measuredSend;

    Whereabouts(ObjectTable table, GameModel game) {
        this.table = table;
        double radius = game.settings().viewRadius();
        Double regionWidth = game.settings().regionWidth();
        usualRadius = regionWidth == null ? radius : Math.min(radius, regionWidth / 2);
        anyHasExtent = game.objects().stream().anyMatch(ObjectModel::hasExtent);
    }

    /** Takes in the positions that the table has just sampled, unless it has them. */
    void fillFor(Scope scope) {
        if (filledSend == table.send()) return;
        filledSend = table.send();
        measure();
        points.clear();
        discs.clear();
        unplaced.clear();
        for (int slot = ObjectTable.INSTANCE_SLOT + 1; slot < table.slotCount(); slot++) {
            if (!table.isAsOldAs(slot, table.send())) continue;
            if (Double.isNaN(table.x(slot))) unplaced.add(slot);
            else if (extentOf(slot) > 0) discs.add(slot, table.x(slot), table.y(slot), extents[slot]);
            else points.add(slot, table.x(slot), table.y(slot));
        }
        double typicalRadius = Double.isFinite(usualRadius) ? usualRadius : scope.radius();
        points.index(typicalRadius);
        discs.index(typicalRadius);
    }

    /** Asks each object for its extent, once in a send. A view of everything needs none, but a budget does. */
    void measure() {
        if (!anyHasExtent || measuredSend == table.send()) return;
        measuredSend = table.send();
        if (extents.length < table.slotCount()) extents = new double[table.slotCount() * 2];
        for (int slot = ObjectTable.INSTANCE_SLOT + 1; slot < table.slotCount(); slot++) {
            if (table.isAsOldAs(slot, table.send()))
                extents[slot] = table.questions().extentOf(table.at(slot));
        }
    }

    double extentOf(int slot) {
        return anyHasExtent ? extents[slot] : 0;
    }

    /** Fills an empty list with the slots in a scope, but for those at which an array has a mark. */
    void collectUnmarked(Scope scope, int[] marks, int mark, Ints found) {
        Region region = scope.region();
        double radius = region == null ? scope.radius() : region.radius();
        addUnmarked(unplaced, marks, mark, found);
        points.collectUnmarked(scope.middleX(), scope.middleY(), radius, marks, mark, found);
        if (anyHasExtent) {
            reaching.clear();
            discs.collect(scope.middleX(), scope.middleY(), radius, reaching);
            addUnmarked(reaching, marks, mark, found);
        }
        if (region == null) return;
        int[] slots = found.items();
        int count = 0;
        for (int i = 0; i < found.size(); i++) {
            if (!region.excludes(table.x(slots[i]), table.y(slots[i]), extentOf(slots[i]))) slots[count++] = slots[i];
        }
        found.resize(count);
    }

    private static void addUnmarked(Ints slots, int[] marks, int mark, Ints found) {
        for (int i = 0; i < slots.size(); i++) {
            if (marks[slots.get(i)] != mark) found.add(slots.get(i));
        }
    }
}
