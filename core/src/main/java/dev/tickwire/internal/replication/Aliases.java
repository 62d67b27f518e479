package dev.tickwire.internal.replication;

import java.util.HashMap;
import java.util.Map;

/**
 * The numbers by which one seat knows the objects that can hide. A number that all shared would tell, by its gaps, how
 * many had been spawned unseen. These count up in the order that the seat is told of the objects. They are odd, and in a
 * game that has them every shared number is even, on either wire.
 */
public final class Aliases {
    /** Catalog clients take no higher netId. It leaves room for twice the objects that an instance can hold. */
    private static final int LIMIT = 1 << 22;

    private static final int LEAST_TIDIED_SIZE = 1024;

    private final ObjectTable table;
    private final Replica own;
    private final boolean areInUse;
    private final Map<Integer, Integer> byId = new HashMap<>();
    private final Map<Integer, Integer> ids = new HashMap<>();
    private int last = -1;
    private int tidiedSize = LEAST_TIDIED_SIZE;

    Aliases(ObjectTable table, Replica own, boolean areInUse) {
        this.table = table;
        this.own = own;
        this.areInUse = areInUse;
    }

    /** Tells whether an id is of an object that can hide, and so must never be sent. */
    public static boolean isNeededFor(int id) {
        return id < 0;
    }

    public boolean isAlias(int reference) {
        return areInUse && (reference & 1) != 0;
    }

    /** Returns an object's alias, which it is given now if it has none. */
    public int of(int id) {
        Integer known = byId.get(id);
        if (known != null) return known;
        if (ids.size() == LIMIT / 2) forgetRemoved();
        do {
            last = (last + 2) % LIMIT;
        } while (ids.containsKey(last));
        byId.put(id, last);
        ids.put(last, id);
        return last;
    }

    /** Returns an object's alias, or zero if it has none. */
    public int find(int id) {
        return byId.getOrDefault(id, 0);
    }

    /** Returns the id of the object that a command names, or zero for one that is gone or hidden from its sender. */
    public int idOf(int alias) {
        Replica replica = table.hidingWithId(ids.getOrDefault(alias, 0));
        return replica != null && table.questions().sees(own, replica) ? replica.id() : 0;
    }

    public void forget(int alias) {
        Integer id = ids.remove(alias);
        if (id != null) byId.remove(id);
    }

    /** Call this when the seat has just been brought up to date, so that no waiting event names what is forgotten. */
    void tidy() {
        if (ids.size() < tidiedSize) return;
        forgetRemoved();
        tidiedSize = ids.size() * 2 + LEAST_TIDIED_SIZE;
    }

    private void forgetRemoved() {
        ids.values().removeIf(id -> table.hidingWithId(id) == null);
        byId.values().removeIf(alias -> !ids.containsKey(alias));
    }
}
