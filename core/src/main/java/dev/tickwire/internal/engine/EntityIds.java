package dev.tickwire.internal.engine;

import dev.tickwire.Entity;
import dev.tickwire.internal.model.ObjectModel;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives out the ids by which fields refer to an instance's objects. Those that can hide count down from zero, and no client
 * is sent theirs; the rest then take even ones, and leave the odd for {@link Aliases}.
 */
final class EntityIds {
    private final int stride;
    private final Map<Integer, Entity> byId = new HashMap<>();
    private final IdentityHashMap<Entity, Integer> promised = new IdentityHashMap<>();
    private int lastOpen;
    private int lastHiding;

    EntityIds(boolean anyHides) {
        stride = anyHides ? 2 : 1;
    }

    /** Returns zero for an object that needs none. */
    int give(Entity entity, ObjectModel model) {
        if (!model.isReferable() && !model.hides()) return 0;
        Integer kept = promised.remove(entity);
        int id = kept != null ? kept : unused(model);
        byId.put(id, entity);
        return id;
    }

    void release(int id) {
        byId.remove(id);
    }

    /** Returns the id that an entity will have if it is spawned in this tick. */
    int promise(Entity entity, ObjectModel model) {
        return promised.computeIfAbsent(entity, unspawned -> unused(model));
    }

    void promiseAgain(Entity entity, int id) {
        promised.put(entity, id);
    }

    void forgetPromises() {
        if (!promised.isEmpty()) promised.clear();
    }

    @Nullable
    Entity find(int id) {
        return byId.get(id);
    }

    /** One comes round again only after a billion spawns or more. */
    private int unused(ObjectModel model) {
        int id;
        do {
            if (model.hides()) lastHiding = lastHiding == Integer.MIN_VALUE ? -1 : lastHiding - 1;
            else lastOpen = lastOpen > Integer.MAX_VALUE - stride ? stride : lastOpen + stride;
            id = model.hides() ? lastHiding : lastOpen;
        } while (byId.containsKey(id));
        return id;
    }
}
