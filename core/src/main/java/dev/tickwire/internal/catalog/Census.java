package dev.tickwire.internal.catalog;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.TickWriter;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The counts in one grid of one instance. Each recount has a number, from 1, and a cell is stamped when it changes. */
final class Census {
    private static final int RECOUNTS_PER_SECOND = 4;

    private final Catalog.Grid grid;
    private final int periodTicks;
    private final int types;

    /** Each archetype's place among a cell's counts, or -1. */
    private final int[] places;

    private final long[] stamps;
    private final Ints changedCells = new Ints();
    private int[] counts;
    private int[] fresh;
    private long recount;
    private long countedTick = Long.MIN_VALUE;

    Census(Catalog.Grid grid, CatalogFormat format) {
        this.grid = grid;
        periodTicks = format.settings().tickRate() / RECOUNTS_PER_SECOND;
        types = grid.archetypes().size();
        places = IntStream.range(0, format.catalog().archetypes().size())
                .map(grid.archetypes()::indexOf)
                .toArray();
        stamps = new long[grid.cellCount()];
        counts = new int[grid.cellCount() * types];
        fresh = new int[counts.length];
    }

    void refresh(long tick, CatalogCache cache) {
        if (tick >= countedTick + periodTicks) count(tick, cache);
    }

    /** Recounts ahead of time if need be, for a session that is to be sent the whole grid. */
    void count(long tick, CatalogCache cache) {
        if (tick == countedTick) return;
        countedTick = tick;
        recount++;
        Arrays.fill(fresh, 0);
        for (int slot = 0; slot < cache.table.slotCount(); slot++) {
            Shown shown = cache.atSlot(slot);
            int place = shown == null || !shown.isCounted() ? -1 : places[Shown.archetypeOf(shown.key)];
            if (place < 0) continue;
            int cell = line(cache.table.x(slot), 0) + grid.dims().get(0) * line(cache.table.y(slot), 1);
            fresh[cell * types + place]++;
        }
        changedCells.clear();
        for (int cell = 0, at = 0; cell < stamps.length; cell++, at += types) {
            if (Arrays.equals(counts, at, at + types, fresh, at, at + types)) continue;
            stamps[cell] = recount;
            changedCells.add(cell);
        }
        int[] stale = counts;
        counts = fresh;
        fresh = stale;
    }

    private int line(double coordinate, int axis) {
        int line = (int) ((coordinate - grid.origin().get(axis)) / grid.cell());
        // A formula can take an object past either edge.
        return Math.max(0, Math.min(line, grid.dims().get(axis) - 1));
    }

    /** Brings a session up to date from the recount that it has, or from nothing, and returns the one that it then has. */
    long write(TickWriter blocks, ByteWriter out, long held) {
        if (held == recount || (held > 0 && held == recount - 1 && changedCells.size() == 0)) return recount;
        blocks.aggregate(grid, held == 0);
        if (held == recount - 1) {
            for (int i = 0; i < changedCells.size(); i++) writeCell(blocks, out, changedCells.get(i));
        } else {
            for (int cell = 0; cell < stamps.length; cell++) {
                if (held == 0 ? isOccupied(cell) : stamps[cell] > held) writeCell(blocks, out, cell);
            }
        }
        return recount;
    }

    private boolean isOccupied(int cell) {
        for (int i = 0; i < types; i++) {
            if (counts[cell * types + i] != 0) return true;
        }
        return false;
    }

    private void writeCell(TickWriter blocks, ByteWriter out, int cell) {
        blocks.cell(cell);
        for (int i = 0; i < types; i++) out.varu(counts[cell * types + i]);
    }
}
