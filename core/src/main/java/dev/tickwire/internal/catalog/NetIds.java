package dev.tickwire.internal.catalog;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.Settings;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/** The numbers by which an instance's catalog sessions all know its objects, but for those that have {@link Aliases}. */
final class NetIds {
    static final int BITS = 23;

    /** Longer than a viewer can go without a frame, so that each has seen a netId leave before it enters again. */
    private static final int REST_SECONDS = 12;

    /** Past this many, netIds no longer rest through the grace, so that they stay within what clients take. */
    private static final int MANY = 1 << 20;

    private record Resting(int index, long untilTick) {}

    private final long restTicks;
    /** A netId rests this much longer, because a command that names it may wait out a drop. */
    private final long graceTicks;

    /** Takes an index among {@link #ids} to its netId. It is 1 where the odd ones are left for aliases. */
    private final int shift;

    private final ArrayDeque<Resting> resting = new ArrayDeque<>();

    /** Ids are those by which fields refer to objects. One outlasts its object, for the events that name it. */
    private final Map<Integer, Integer> byId = new HashMap<>();

    private final Ints ids = new Ints();

    NetIds(Settings settings, boolean hasAliases) {
        shift = hasAliases ? 1 : 0;
        restTicks = (long) REST_SECONDS * settings.tickRate();
        graceTicks = settings.grace().toMillis() * settings.tickRate() / 1000;
        ids.add(0);
    }

    /** Takes the object's id, or zero if nothing can refer to it. */
    int take(int id, long tick) {
        int index;
        if (!resting.isEmpty() && resting.getFirst().untilTick + (ids.size() < MANY ? graceTicks : 0) <= tick) {
            index = resting.removeFirst().index;
            byId.remove(ids.get(index), index << shift);
            ids.items()[index] = id;
        } else if (limit() < 1 << BITS) {
            index = ids.size();
            ids.add(id);
        } else {
            throw new IllegalStateException(
                    "Over %d objects were spawned in %d s, and the catalog wire has no ids left."
                            .formatted(ids.size(), REST_SECONDS));
        }
        if (id != 0) byId.put(id, index << shift);
        return index << shift;
    }

    void release(int netId, long tick) {
        resting.add(new Resting(netId >> shift, tick + restTicks));
    }

    /** Returns a number above the highest that has been given out. */
    int limit() {
        return ids.size() << shift;
    }

    /** Returns zero for an object that no send has seen. */
    int ofId(int id) {
        return id == 0 ? 0 : byId.getOrDefault(id, 0);
    }

    int idOf(int netId) {
        return netId > 0 && netId < limit() ? ids.get(netId >> shift) : 0;
    }
}
