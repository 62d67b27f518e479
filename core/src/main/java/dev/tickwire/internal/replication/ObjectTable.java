package dev.tickwire.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.guard.Reports;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.ObjectModel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance's objects by slot. What each viewer asks of each object is kept in flat arrays, so that working out a view
 * follows no pointers. Time is counted in sends, from 1.
 */
public final class ObjectTable {
    /** The instance itself is added first. */
    public static final int INSTANCE_SLOT = 0;

    private static final int SURVEYED_PER_SEND = 2000;
    private static final long NEVER = Long.MAX_VALUE;

    /**
     * A slot is only ever reused by its own sort, of those that can hide and those that can't. So the order of the latter's
     * slots, by which a wire may number them, tells nothing of the former.
     */
    private final Ints freeSlots = new Ints();

    private final Ints freeHidingSlots = new Ints();
    private final Map<Integer, Replica> hidingById = new HashMap<>();
    private final Reports reports;
    private final Questions questions;
    private final Ints scratch = new Ints();
    private final Ints newborn = new Ints();
    private final Ints removals = new Ints();
    private final Ints vacated = new Ints();
    private final Ints changed = new Ints();
    private @Nullable Replica[] replicas = new Replica[0];
    private long[] bornAt = {};

    /** Each slot's x and y, side by side so that they are fetched together. */
    private double[] places = {};

    private boolean[] hides = {};
    private int slotCount;
    private long spawns;
    private long send;
    private long lastRemovalSend;
    private long lastStirSend;
    private long restTick;

    public ObjectTable(Reports reports) {
        this.reports = reports;
        questions = new Questions(reports);
    }

    public Reports reports() {
        return reports;
    }

    public Replica add(Object source, ObjectModel model, int id) {
        int slot = takeSlot(model.hides() ? freeHidingSlots : freeSlots);
        Replica replica = new Replica(this, model, source, slot, id, spawns++);
        if (model.hides()) hidingById.put(id, replica);
        hides[slot] = model.hides();
        replicas[slot] = replica;
        bornAt[slot] = send + 1;
        places[2 * slot] = Double.NaN;
        places[2 * slot + 1] = Double.NaN;
        return replica;
    }

    /** Adds an object that is sampled like any other, but that no view finds, because it counts as never born. */
    public Replica addUnseen(Object source, ObjectModel model, int id) {
        Replica replica = add(source, model, id);
        replica.markUnseen();
        bornAt[replica.slot()] = NEVER;
        return replica;
    }

    public void remove(Replica replica) {
        replica.markRemoved();
        replicas[replica.slot()] = null;
        bornAt[replica.slot()] = NEVER;
        lastRemovalSend = send + 1;
        removals.add(replica.slot());
        if (hides(replica.slot())) hidingById.remove(replica.id());
        (hides(replica.slot()) ? freeHidingSlots : freeSlots).add(replica.slot());
    }

    /** Begins a send by reading every object once. */
    void sample(Mapping.Ids ids, long tick) {
        send++;
        vacated.clear();
        vacated.addAll(removals);
        removals.clear();
        newborn.clear();
        changed.clear();
        for (int slot = 0; slot < slotCount; slot++) {
            Replica replica = replicas[slot];
            if (replica == null) continue;
            boolean hasChanged = replica.sample(send, ids, scratch);
            boolean isNew = bornAt[slot] == send;
            if (hasChanged || isNew) (isNew ? newborn : changed).add(slot);
            ObjectModel.Position position = replica.model().position();
            if (position == null) continue;
            Flight flight = replica.flight();
            if (flight != null) {
                places[2 * slot] = flight.at(0, tick);
                places[2 * slot + 1] = flight.at(1, tick);
            } else if (hasChanged) {
                places[2 * slot] = replica.coordinate(position.x());
                places[2 * slot + 1] = replica.coordinate(position.y());
            }
        }
    }

    /** Shows it a bounded number of objects, each in its turn, so that watching a large world doesn't slow it. */
    void showTo(Audit audit) {
        for (int i = 0; i < Math.min(slotCount, SURVEYED_PER_SEND); i++) {
            Replica replica = replicas[(int) ((send * SURVEYED_PER_SEND + i) % slotCount)];
            if (replica != null) audit.survey(replica.model(), replica.source());
        }
    }

    /** Says that any sends up to this tick were passed over, because nothing can have changed. */
    public void noteRest(long tick) {
        restTick = tick;
    }

    long restTick() {
        return restTick;
    }

    public Questions questions() {
        return questions;
    }

    /** Tells whether a slot is for objects that can hide. */
    boolean hides(int slot) {
        return hides[slot];
    }

    /** Finds an object that can hide, unless it has been removed. */
    @Nullable
    Replica hidingWithId(int id) {
        return hidingById.get(id);
    }

    /** Returns the number of the latest send. */
    public long send() {
        return send;
    }

    /** Returns one more than the highest slot that has been used. */
    public int slotCount() {
        return slotCount;
    }

    public Replica at(int slot) {
        return requireNonNull(replicas[slot]);
    }

    /** Returns null for a slot that is free. */
    public @Nullable Replica find(int slot) {
        return replicas[slot];
    }

    /** Returns the slots of the objects, new ones aside, in which the latest send found a public field changed. */
    public Ints changed() {
        return changed;
    }

    /** Returns the slots of the objects that the latest send was the first to see. */
    public Ints newborn() {
        return newborn;
    }

    /** Returns the slots whose objects the latest send found gone. Newborn ones may have taken them. */
    public Ints vacated() {
        return vacated;
    }

    /** Tells whether a slot holds an object that it also held on some send. That is how a reused slot is noticed. */
    boolean isAsOldAs(int slot, long someSend) {
        return bornAt[slot] <= someSend;
    }

    /** Notes that this send has found a field changed, or an object with a position, which may move with no change. */
    void noteStir() {
        lastStirSend = send;
    }

    boolean hasStirredSince(long someSend) {
        return lastStirSend > someSend;
    }

    boolean hasRemovedSince(long someSend) {
        return lastRemovalSend > someSend;
    }

    /** Returns an object's x as clients see it, or NaN if it has no position. */
    public double x(int slot) {
        return places[2 * slot];
    }

    public double y(int slot) {
        return places[2 * slot + 1];
    }

    /** Returns NaN for an object with no position. */
    double distanceSquared(int slot, double x, double y) {
        double dx = places[2 * slot] - x;
        double dy = places[2 * slot + 1] - y;
        return dx * dx + dy * dy;
    }

    private int takeSlot(Ints free) {
        if (free.size() > 0) {
            free.resize(free.size() - 1);
            return free.get(free.size());
        }
        if (slotCount == replicas.length) {
            int capacity = Math.max(16, slotCount * 2);
            replicas = Arrays.copyOf(replicas, capacity);
            bornAt = Arrays.copyOf(bornAt, capacity);
            hides = Arrays.copyOf(hides, capacity);
            places = Arrays.copyOf(places, 2 * capacity);
        }
        return slotCount++;
    }
}
