package dev.tickwire.internal.catalog;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.Settings;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;

/** The numbers by which an instance's catalog sessions all know its objects. */
final class NetIds {
    static final int BITS = 23;

    /** Longer than a viewer can go without a frame, so that each has seen a netId leave before it enters again. */
    private static final int REST_SECONDS = 12;

    /** Past this many, netIds no longer rest through the grace, so that they stay within what clients take. */
    private static final int MANY = 1 << 20;

    private record Resting(int netId, long untilTick) {}

    private final long restTicks;
    /** A netId rests this much longer, because a command that names it may wait out a drop. */
    private final long graceTicks;

    private final ArrayDeque<Resting> resting = new ArrayDeque<>();

    /** Ids are those by which fields refer to objects. One outlasts its object, for the events that name it. */
    private final Map<Integer, Integer> byId = new HashMap<>();

    private final Ints ids = new Ints();

    NetIds(Settings settings) {
        restTicks = (long) REST_SECONDS * settings.tickRate();
        graceTicks = settings.grace().toMillis() * settings.tickRate() / 1000;
        ids.add(0);
    }

    /** Takes the object's id, or zero if nothing can refer to it. */
    int take(int id, long tick) {
        int netId;
        if (!resting.isEmpty() && resting.getFirst().untilTick + (ids.size() < MANY ? graceTicks : 0) <= tick) {
            netId = resting.removeFirst().netId;
            byId.remove(ids.get(netId), netId);
            ids.items()[netId] = id;
        } else if (ids.size() < 1 << BITS) {
            netId = ids.size();
            ids.add(id);
        } else {
            throw new IllegalStateException(
                    "Over %d objects were spawned in %d s, and the catalog wire has no ids left."
                            .formatted(1 << BITS, REST_SECONDS));
        }
        if (id != 0) byId.put(id, netId);
        return netId;
    }

    void release(int netId, long tick) {
        resting.add(new Resting(netId, tick + restTicks));
    }

    /** Returns one more than the highest that has been given out. */
    int limit() {
        return ids.size();
    }

    /** Returns zero for an object that no send has seen. */
    int ofId(int id) {
        return id == 0 ? 0 : byId.getOrDefault(id, 0);
    }

    int idOf(int netId) {
        return netId > 0 && netId < ids.size() ? ids.get(netId) : 0;
    }
}
