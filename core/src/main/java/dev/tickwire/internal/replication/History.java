package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.model.Settings;
import dev.tickwire.math.Vec3;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The positions that recent sends gave clients, from which to tell what a client drew. */
public final class History {
    // What is kept for each slot, after its x, y and z.
    private static final int EPOCH = 3;
    private static final int STRIDE = 4;

    private static final class Still {
        long tick;
        long send;
        double[] slots = {};

        Vec3 position(int at) {
            return new Vec3(slots[at], slots[at + 1], slots[at + 2]);
        }
    }

    private final ObjectTable table;
    private final double windowTicks;
    /** Oldest first. Only the first may be from before the window. */
    private final List<Still> stills = new ArrayList<>();

    History(ObjectTable table, Settings settings) {
        this.table = table;
        windowTicks = settings.maxRewind().toNanos() / 1e9 * settings.tickRate();
    }

    /** Keeps the positions that the table has just sampled. */
    void record(long tick) {
        Still still = null;
        while (stills.size() > 1 && (double) stills.get(1).tick <= (double) tick - windowTicks)
            still = stills.remove(0);
        if (still == null) still = new Still();
        still.tick = tick;
        still.send = table.send();
        if (still.slots.length < table.slotCount() * STRIDE)
            still.slots = new double[table.slotCount() * STRIDE * 3 / 2];
        for (int slot = 0, at = 0; slot < table.slotCount(); slot++, at += STRIDE) {
            Replica replica = table.find(slot);
            ObjectModel.Position position =
                    replica == null ? null : replica.model().position();
            if (replica == null || position == null) continue;
            still.slots[at] = table.x(slot);
            still.slots[at + 1] = table.y(slot);
            Flight flight = replica.flight();
            if (flight != null) still.slots[at + 2] = flight.at(2, tick);
            else still.slots[at + 2] = position.z() == null ? 0 : replica.coordinate(position.z());
            still.slots[at + EPOCH] = replica.teleports();
        }
        stills.add(still);
    }

    /** Returns the time nearest to a claimed one that is within the window, and that a client can have been sent. */
    public double bound(double claimedTick, long nowTick) {
        if (stills.isEmpty()) return (double) nowTick;
        double earliest = Math.max((double) stills.get(0).tick, (double) nowTick - windowTicks);
        return Math.min(Math.max(claimedTick, earliest), (double) stills.get(stills.size() - 1).tick);
    }

    /** Returns null for an object with no position, or one that no send had seen by then. It must be in the table. */
    public @Nullable Vec3 positionOf(Replica replica, double tick) {
        int index = stills.size() - 1;
        while (index >= 0 && (double) stills.get(index).tick > tick) index--;
        if (index < 0 || replica.model().position() == null) return null;
        Still before = stills.get(index);
        if (!table.isAsOldAs(replica.slot(), before.send)) return null;
        int at = replica.slot() * STRIDE;
        Vec3 from = before.position(at);
        if (index == stills.size() - 1) return from;
        Still after = stills.get(index + 1);
        if (after.slots[at + EPOCH] != before.slots[at + EPOCH]) return from;
        Vec3 to = after.position(at);
        double share = (tick - (double) before.tick) / (double) (after.tick - before.tick);
        return new Vec3(
                from.x() + (to.x() - from.x()) * share,
                from.y() + (to.y() - from.y()) * share,
                from.z() + (to.z() - from.z()) * share);
    }
}
