package dev.tickwire.internal.catalog;

import dev.tickwire.internal.replication.Flight;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CodecMath;
import dev.tickwire.internal.wire.catalog.Position;

/** The straight line on which catalog clients take one object to be, which is replaced when it goes wrong. */
class Course {
    // What is kept for each axis. The codes are ints, which a double holds exactly.
    private static final int SAMPLED = 0;
    private static final int STEP = 1;
    private static final int START = 2;
    private static final int VELOCITY = 3;
    private static final int START_CODE = 4;
    private static final int VELOCITY_CODE = 5;
    private static final int STRIDE = 6;

    final Placement placement;
    private final double[] axes;
    private long sampledTick;
    private long startTick;
    private int teleports;
    private int epoch;
    private boolean isMoving;

    /** Whether the line is a standstill at just where the object is. */
    private boolean isSettled;

    static Course of(Placement placement, Replica replica, long tick) {
        Flight flight = replica.flight();
        return flight == null
                ? new Course(placement, replica, tick)
                : new FormulaCourse(placement, flight, replica, tick);
    }

    Course(Placement placement, Replica replica, long tick) {
        this.placement = placement;
        axes = new double[STRIDE * placement.lanes.length];
        for (int i = 0; i < placement.lanes.length; i++)
            axes[STRIDE * i + SAMPLED] = placement.lanes[i].read(replica.source());
        sampledTick = tick;
        teleports = replica.teleports();
        restart(false);
    }

    boolean isMoving() {
        return isMoving;
    }

    int epoch() {
        return epoch;
    }

    /** Looks at where the object is on a later tick, and tells whether that takes a new segment. */
    boolean follow(Replica replica, long tick) {
        double perElapsedTick = 1.0 / (double) (tick - Math.max(sampledTick, replica.restTick()));
        double age = (double) (tick - startTick);
        sampledTick = tick;
        double speedSquared = 0;
        boolean isOff = false;
        boolean isTooFast = false;
        for (int i = 0, at = 0; at < axes.length; i++, at += STRIDE) {
            Placement.Lane lane = placement.lanes[i];
            double now = lane.read(replica.source());
            double step = (now - axes[at + SAMPLED]) * perElapsedTick;
            axes[at + SAMPLED] = now;
            axes[at + STEP] = step;
            speedSquared += step * step;
            isOff |= Math.abs(axes[at + START] + axes[at + VELOCITY] * age - now) > lane.tolerance();
            isTooFast |= Math.abs(step) > lane.fastestPerTick();
        }

        // The margin forgives the rounding of an object that goes at just its top speed.
        if (noteJump(replica, speedSquared > placement.maxUnitsPerTick * placement.maxUnitsPerTick * 1.001)) {
            restart(false);
        } else if (speedSquared == 0) {
            if (isSettled) return false;
            restart(false);
        } else if (isOff || (isMoving && age >= (double) placement.heartbeatTicks)) {
            restart(!isTooFast);
        } else {
            isSettled = false;
            return false;
        }
        return true;
    }

    /** Begins a new epoch if the game has teleported the object, or it looks so, and tells whether it did. */
    final boolean noteJump(Replica replica, boolean looksLikeOne) {
        if (teleports == replica.teleports() && !looksLikeOne) return false;
        teleports = replica.teleports();
        epoch++;
        return true;
    }

    /** Replaces the line with one that is known, and not estimated. */
    final void plot(long fromTick, double[] start, double[] unitsPerTick) {
        for (int i = 0; i < start.length; i++) {
            axes[STRIDE * i + SAMPLED] = placement.lanes[i].clamp(start[i]);
            axes[STRIDE * i + STEP] = unitsPerTick[i];
        }
        sampledTick = fromTick;
        restart(true);
    }

    private void restart(boolean keepsPace) {
        Position position = placement.position;
        CatalogCodec vel = keepsPace ? position.vel() : null;
        startTick = sampledTick;
        isSettled = !keepsPace;
        isMoving = false;
        for (int i = 0, at = 0; at < axes.length; i++, at += STRIDE) {
            Placement.Lane lane = placement.lanes[i];
            int startCode = CodecMath.encodeQuant(
                    axes[at + SAMPLED], lane.min(), lane.step(), position.pos().bits());
            int velocityCode =
                    vel == null ? 0 : CodecMath.encodeVel(axes[at + STEP], lane.step(), vel.quantaDiv(), vel.bits());
            axes[at + START_CODE] = startCode;
            axes[at + VELOCITY_CODE] = velocityCode;
            axes[at + START] = CodecMath.decodeQuant(startCode, lane.min(), lane.step());
            axes[at + VELOCITY] =
                    vel == null ? 0 : CodecMath.decodeVel(velocityCode, lane.step(), vel.quantaDiv(), vel.bits());
            isMoving |= velocityCode != 0;
        }
    }

    /** Writes the segment, or a static position. */
    void write(ByteWriter out) {
        int posBits = placement.position.pos().bits();
        for (int at = 0; at < axes.length; at += STRIDE) out.fixed((int) axes[at + START_CODE], posBits);
        CatalogCodec vel = placement.position.vel();
        if (vel == null) return;
        for (int at = 0; at < axes.length; at += STRIDE) out.fixed((int) axes[at + VELOCITY_CODE], vel.bits());
        out.u16(CodecMath.encodeTickLo(startTick));
        out.u8(epoch & 0xff);
    }
}
