package dev.tickwire.internal.catalog;

import dev.tickwire.internal.model.Formula;
import dev.tickwire.internal.replication.Replica;
import java.util.Arrays;

/** The course of an object that moves by formula: one segment, for as long as the formula stands. */
final class FormulaCourse extends Course {
    /** A segment's start has 16 bits, so it is moved up well before it is 65,536 ticks old. */
    private static final int MAX_AGE_TICKS = 60_000;

    private final Formula formula;
    private final double[] start;
    private final double[] unitsPerTick;
    private double sinceTick;
    /** When the segment must be replaced, though the formula is the same. */
    private double expiryTick;

    FormulaCourse(Placement placement, Formula formula, Replica replica, long tick) {
        super(placement, replica, tick);
        this.formula = formula;
        start = new double[placement.lanes.length];
        unitsPerTick = new double[start.length];
        reread(replica.source());
        replot(replica.source(), tick);
    }

    @Override
    boolean follow(Replica replica, long tick) {
        boolean hasJumped = noteJump(replica, false);
        if (!reread(replica.source()) && !hasJumped && (double) tick < expiryTick) return false;
        replot(replica.source(), tick);
        return true;
    }

    /** Tells whether the formula has changed. */
    private boolean reread(Object source) {
        double since = formula.sinceTick(source);
        boolean hasChanged = since != sinceTick;
        sinceTick = since;
        for (int axis = 0; axis < start.length; axis++) {
            double from = formula.start(source, axis);
            double pace = formula.unitsPerTick(source, axis);
            hasChanged |= from != start[axis] || pace != unitsPerTick[axis];
            start[axis] = from;
            unitsPerTick[axis] = pace;
        }
        return hasChanged;
    }

    /** A segment can't start ahead of its frame, so an object that has yet to set out gets a standstill. */
    private void replot(Object source, long tick) {
        if (sinceTick > (double) tick) {
            plot(tick, start, new double[start.length]);
            expiryTick = sinceTick;
            return;
        }
        long fromTick = sinceTick >= 0 && (double) tick - sinceTick < MAX_AGE_TICKS ? (long) sinceTick : tick;
        double[] from = new double[start.length];
        Arrays.setAll(from, axis -> formula.at(source, axis, fromTick));
        plot(fromTick, from, unitsPerTick);
        expiryTick = (double) (fromTick + MAX_AGE_TICKS);
    }
}
