package dev.tickwire.internal.client;

import dev.tickwire.client.Grid;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.math.Vec2;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A grid at one moment. {@code cells} leaves out the empty ones, and has a count for each type in the rest. */
record CellCounts(Vec2 origin, double cellSize, int columns, int rows, List<String> types, Map<Integer, long[]> cells)
        implements Grid {

    /** Copies the counts. The layers of a grid that has depth are added up. */
    static CellCounts of(Catalog catalog, Catalog.Grid grid, Map<Integer, List<Long>> counts) {
        List<String> types = grid.archetypes().stream()
                .map(idx -> catalog.archetypes().get(idx).name())
                .toList();
        int columns = grid.dims().get(0);
        int rows = grid.dims().get(1);
        Map<Integer, long[]> cells = new HashMap<>();
        counts.forEach((cell, ofTypes) -> {
            long[] sums = cells.computeIfAbsent(cell % (columns * rows), flat -> new long[types.size()]);
            for (int type = 0; type < sums.length; type++) sums[type] += ofTypes.get(type);
        });
        Vec2 origin = new Vec2(grid.origin().get(0), grid.origin().get(1));
        return new CellCounts(origin, grid.cell(), columns, rows, types, cells);
    }

    @Override
    public long count(String type, int column, int row) {
        int index = types.indexOf(type);
        if (index < 0) throw new IllegalArgumentException("This grid counts %s, and not %s.".formatted(types, type));
        if (column < 0 || column >= columns || row < 0 || row >= rows) {
            throw new IllegalArgumentException(
                    "There is no cell %d, %d in a grid of %d by %d.".formatted(column, row, columns, rows));
        }
        long[] counts = cells.get(column + columns * row);
        return counts == null ? 0 : counts[index];
    }
}
