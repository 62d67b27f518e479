package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Ints;
import java.util.Arrays;

/** Works out which objects leave and enter each view. */
public final class Interest {
    /** An object leaves further out than it enters, so that one on the edge doesn't come and go. */
    public static final double LEAVE_FACTOR = 1.1;

    /** The instance and the viewer's own player come first, and never leave. */
    static final int FIXED_PLACES = 2;

    private final ObjectTable table;
    private final boolean anyHides;
    private final boolean anyTrusts;
    final Whereabouts whereabouts;
    private final Intake intake;
    private final Ints entering = new Ints();

    /** A slot is in the view under way if its mark is {@link #mark}, so nothing is cleared between viewers. */
    private int[] marks = {};

    private int mark;

    Interest(ObjectTable table, GameModel game) {
        this.table = table;
        anyHides = game.types().anyHides();
        anyTrusts = game.objects().stream().anyMatch(model -> model.guarded().length > 0);
        whereabouts = new Whereabouts(table, game);
        intake = new Intake(table, game.settings().limits().appearingBytes());
    }

    /** Brings a viewer's held objects up to date, and tells the update what left and how many stayed. */
    void review(Viewer viewer, Update update) {
        takeFreshMark();
        Scope scope = viewer.scope;
        if (scope.isBounded()) whereabouts.fillFor(scope);
        boolean hasAllButTheNewborn = !scope.isBounded() && viewer.hasEverything && viewer.lastSend == table.send() - 1;
        int own = viewer.own.slot();
        update.gone.clear();
        if (viewer.lastSend == 0) {
            update.keptCount = 1;
            viewer.held.add(own);
        } else {
            if (!hasAllButTheNewborn || table.hasRemovedSince(viewer.lastSend)) dropLeavers(viewer, update.gone);
            update.keptCount = viewer.held.size();
        }
        marks[own] = mark;

        entering.clear();
        if (scope.isBounded()) whereabouts.collectUnmarked(scope, marks, mark, entering);
        else if (hasAllButTheNewborn) entering.addAll(table.newborn());
        else findAllUnmarked();
        if (anyHides) intake.keepVisible(viewer, entering);
        if (anyTrusts) {
            viewer.standing.review(table, viewer.held, FIXED_PLACES, entering);
            update.privatePlaces = viewer.standing.privatePlaces;
        }
        viewer.isFilled = intake.keepWhatFits(viewer, entering);
        viewer.hasEverything = viewer.isFilled && !scope.isBounded() && !anyHides;
        if (entering.size() > 0) viewer.held.addAll(entering);
    }

    private void takeFreshMark() {
        if (marks.length < table.slotCount()) marks = new int[table.slotCount() * 2];
        if (++mark != 0) return;
        Arrays.fill(marks, 0);
        mark = 1;
    }

    private void dropLeavers(Viewer viewer, Ints gone) {
        Scope scope = viewer.scope;
        Region region = scope.region();
        double x = scope.x();
        double y = scope.y();
        double leaveSquared = (scope.radius() * LEAVE_FACTOR) * (scope.radius() * LEAVE_FACTOR);
        boolean anyRemoved = table.hasRemovedSince(viewer.lastSend);
        boolean mayHide = anyHides;
        int[] held = viewer.held.items();
        int end = viewer.held.size();
        int[] gonePlaces = gone.reserve(end);
        int kept = FIXED_PLACES;
        for (int place = FIXED_PLACES; place < end; place++) {
            int slot = held[place];
            boolean mayBeFar = region != null || table.distanceSquared(slot, x, y) > leaveSquared;
            if ((mayBeFar && isFar(slot, scope))
                    || (anyRemoved && !table.isAsOldAs(slot, viewer.lastSend))
                    || (mayHide && table.hides(slot) && !table.questions().sees(viewer.own, table.at(slot)))) {
                gonePlaces[place - kept] = place;
            } else {
                marks[slot] = mark;
                held[kept++] = slot;
            }
        }
        gone.resize(end - kept);
        viewer.held.resize(kept);
    }

    private boolean isFar(int slot, Scope scope) {
        double extent = whereabouts.extentOf(slot);
        Region region = scope.region();
        return region == null
                ? !Discs.reaches(
                        table.x(slot) - scope.x(), table.y(slot) - scope.y(), extent, scope.radius() * LEAVE_FACTOR)
                : region.excludes(table.x(slot), table.y(slot), region.radius() * (LEAVE_FACTOR - 1) + extent);
    }

    private void findAllUnmarked() {
        for (int slot = ObjectTable.INSTANCE_SLOT + 1; slot < table.slotCount(); slot++) {
            if (table.isAsOldAs(slot, table.send()) && marks[slot] != mark) entering.add(slot);
        }
    }
}
