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

    public double at(Object object, int axis, long tick) {
        double unitsPerTick = axis < velocities.size() ? velocities.get(axis).readAsSent(object) / tickRate : 0;
        return at(starts.get(axis).readAsSent(object), unitsPerTick, since.read(object), tick);
    }

    public static double at(double start, double unitsPerTick, double sinceTick, long tick) {
        return start + unitsPerTick * Math.max(0, (double) tick - sinceTick);
    }
}
