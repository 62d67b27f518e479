package dev.tickwire.internal.model;

import dev.tickwire.Sync;
import java.util.List;

/**
 * How an object that moves by formula gets its position. It goes by the fields as clients are sent them, so that the two
 * sides never drift apart.
 *
 * @param velocities of the first two axes or of all three, in units a second
 */
public record Formula(List<Axis> starts, List<Axis> velocities, Axis since, int tickRate) {
    static final List<Sync.Role> ROLES = List.of(Sync.Role.VX, Sync.Role.VY, Sync.Role.VZ, Sync.Role.SINCE);

    public double start(Object object, int axis) {
        return starts.get(axis).readAsSent(object);
    }

    public double unitsPerTick(Object object, int axis) {
        return axis < velocities.size() ? velocities.get(axis).readAsSent(object) / tickRate : 0;
    }

    public double sinceTick(Object object) {
        return since.read(object);
    }

    public double at(Object object, int axis, long tick) {
        return start(object, axis) + unitsPerTick(object, axis) * Math.max(0, (double) tick - sinceTick(object));
    }
}
