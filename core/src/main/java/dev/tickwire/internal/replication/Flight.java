package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Axis;
import dev.tickwire.internal.model.Formula;
import java.util.List;

/** An object's formula as clients have it, which is worked out again only when one of its fields has been stamped. */
public final class Flight {
    private static final int AXES = 3;

    private final Formula formula;

    /** The start of each axis, and then its units in a tick. */
    private final double[] terms = new double[2 * AXES];

    private double sinceTick;
    private long changedSend;

    Flight(Formula formula) {
        this.formula = formula;
    }

    void catchUp(Replica replica, long send) {
        if (!replica.changedSince(formula.since().index(), changedSend)
                && !anyChanged(replica, formula.starts())
                && !anyChanged(replica, formula.velocities())) return;
        changedSend = send;
        sinceTick = formula.since().read(replica.source());
        for (int axis = 0; axis < formula.starts().size(); axis++) {
            terms[axis] = replica.coordinate(formula.starts().get(axis));
        }
        for (int axis = 0; axis < formula.velocities().size(); axis++) {
            terms[AXES + axis] = replica.coordinate(formula.velocities().get(axis)) / formula.tickRate();
        }
    }

    private boolean anyChanged(Replica replica, List<Axis> axes) {
        for (int i = 0; i < axes.size(); i++) {
            if (replica.changedSince(axes.get(i).index(), changedSend)) return true;
        }
        return false;
    }

    /** Returns the send on which it last changed. */
    public long changedSend() {
        return changedSend;
    }

    public double sinceTick() {
        return sinceTick;
    }

    public double unitsPerTick(int axis) {
        return terms[AXES + axis];
    }

    public double at(int axis, long tick) {
        return Formula.at(terms[axis], terms[AXES + axis], sinceTick, tick);
    }
}
