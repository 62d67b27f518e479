package dev.tickwire.internal.catalog;

import dev.tickwire.internal.replication.Flight;
import dev.tickwire.internal.replication.Replica;
import java.util.Arrays;

/** The course of an object that moves by formula: one segment, for as long as the formula stands. */
final class FormulaCourse extends Course {
    /** A segment's start has 16 bits, so it is moved up well before it is 65,536 ticks old. */
    private static final int MAX_AGE_TICKS = 60_000;

    private final Flight flight;
    private long plottedSend;

    /** When the segment must be replaced, though the formula is the same. */
    private double expiryTick;

    FormulaCourse(Placement placement, Flight flight, Replica replica, long tick) {
        super(placement, replica, tick);
        this.flight = flight;
        replot(tick);
    }

    @Override
    boolean follow(Replica replica, long tick) {
        boolean hasJumped = noteJump(replica, false);
        if (flight.changedSend() == plottedSend && !hasJumped && (double) tick < expiryTick) return false;
        replot(tick);
        return true;
    }

    /** A segment can't start ahead of its frame, so an object that has yet to set out gets a standstill. */
    private void replot(long tick) {
        plottedSend = flight.changedSend();
        double sinceTick = flight.sinceTick();
        boolean isWaiting = sinceTick > (double) tick;
        boolean isRecent = !isWaiting && sinceTick >= 0 && (double) tick - sinceTick < MAX_AGE_TICKS;
        long fromTick = isRecent ? (long) sinceTick : tick;
        double[] from = new double[placement.lanes.length];
        double[] unitsPerTick = new double[from.length];
        Arrays.setAll(from, axis -> flight.at(axis, fromTick));
        if (!isWaiting) Arrays.setAll(unitsPerTick, flight::unitsPerTick);
        plot(fromTick, from, unitsPerTick);
        expiryTick = isWaiting ? sinceTick : (double) (fromTick + MAX_AGE_TICKS);
    }
}
