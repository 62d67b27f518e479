package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Greeting;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Traffic;
import dev.tickwire.internal.replication.Vitals;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Changes;
import dev.tickwire.internal.wire.catalog.TickWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instance as its catalog sessions share it, with the latest send's changes each encoded once. */
final class CatalogCache implements Format.Cache {
    /** Marks the entry of an object that is moving. */
    private static final long MOVES = Long.MIN_VALUE;

    final CatalogFormat format;
    final ObjectTable table;
    final Vitals vitals;
    final NetIds netIds;
    final List<Census> censuses;
    final Figures figures;

    // The sessions take turns with these.
    final Pen frame;
    final TickWriter blocks;
    final Ints entering = new Ints();
    final Ints leaving = new Ints();
    private final Changes picked = new Changes();

    private final Pen changes;
    private @Nullable Shown[] bySlot = {};
    private @Nullable Shown[] byNetId = {};
    private long[] entries = {};

    CatalogCache(CatalogFormat format, ObjectTable table, Vitals vitals) {
        this.format = format;
        this.table = table;
        this.vitals = vitals;
        netIds = new NetIds(format.settings(), format.game().types().anyHides());
        frame = new Pen(netIds);
        changes = new Pen(netIds);
        blocks = new TickWriter(frame.out);
        censuses = format.catalog().grids().stream()
                .map(grid -> new Census(grid, format))
                .toList();
        figures = new Figures(format, table, vitals);
    }

    @Override
    public Format.Encoder newEncoder(Traffic traffic, Greeting greeting, Aliases aliases, long seatedTick) {
        return new CatalogEncoder(this, traffic, greeting, aliases, seatedTick);
    }

    @Override
    public void refresh(long tick) {
        // A change may refer to any object, so all have their netIds first.
        if (bySlot.length < table.slotCount()) bySlot = Arrays.copyOf(bySlot, table.slotCount() * 2);
        for (int slot = 0; slot < table.slotCount(); slot++) look(slot, tick);
        changes.out.clear();
        for (int slot = 0; slot < table.slotCount(); slot++) {
            Shown shown = bySlot[slot];
            if (shown != null && !shown.type.isPersonal) entries[shown.netId] = encode(shown);
        }
        for (int i = 0; i < Changes.SLACK_BYTES; i += Long.BYTES) changes.out.u64(0);
        for (Census census : censuses) census.refresh(tick, this);
        figures.refresh(tick);
    }

    @SuppressWarnings("ReferenceEquality") // A slot that was reused holds another replica.
    private void look(int slot, long tick) {
        Replica replica = table.find(slot);
        Shown old = bySlot[slot];
        if (old != null && old.replica == replica) {
            old.follow(tick, table.send());
            return;
        }
        if (old != null && old.netId != 0) {
            netIds.release(old.netId, tick);
            byNetId[old.netId] = null;
            if (old.isCounted()) figures.population[Shown.archetypeOf(old.key)]--;
        }
        bySlot[slot] = replica == null ? null : show(replica, tick);
    }

    private Shown show(Replica replica, long tick) {
        Catalog.Archetype archetype = format.archetypeOf(replica.model());
        int netId = replica.model().hides() ? 0 : netIds.take(replica.id(), tick);
        Shown shown = new Shown(replica, format.typeOf(archetype), archetype, netId, tick);
        if (netId == 0) return shown;
        if (entries.length < netIds.limit()) {
            entries = Arrays.copyOf(entries, netIds.limit() * 2);
            byNetId = Arrays.copyOf(byNetId, netIds.limit() * 2);
        }
        byNetId[shown.netId] = shown;
        if (shown.isCounted()) figures.population[archetype.idx()]++;
        return shown;
    }

    private long encode(Shown shown) {
        ByteWriter out = changes.out;
        long previousSend = table.send() - 1;
        int start = out.length();
        if (shown.hasSegmentSince(previousSend)) shown.writePosition(out);
        int middle = out.length();
        int mask = shown.type.groups.changedSince(shown.replica, previousSend);
        if (mask != 0) {
            out.u8(mask);
            shown.type.groups.write(changes, shown.replica, mask);
        }
        return (shown.isMoving() ? MOVES : 0) | Changes.entry(start, middle - start, out.length() - middle);
    }

    @Nullable
    Shown atSlot(int slot) {
        return bySlot[slot];
    }

    /** Returns zero for a slot that was empty at the last send. */
    int netIdAt(int slot) {
        Shown shown = slot < bySlot.length ? bySlot[slot] : null;
        return shown == null ? 0 : shown.netId;
    }

    Shown withKey(int key) {
        return requireNonNull(byNetId[Shown.netIdOf(key)]);
    }

    /**
     * Writes the latest send's segments and states for a run of keys of one archetype, which is not a personal one. Tells
     * whether any of them is moving.
     */
    boolean writeChanges(Catalog.Archetype archetype, int[] keys, int from, int to) {
        boolean anyMoves = picked.pick(entries, keys, from, to, Shown.NET_ID_MASK);
        blocks.changes(archetype, picked, changes.out.buffer());
        return anyMoves;
    }
}
