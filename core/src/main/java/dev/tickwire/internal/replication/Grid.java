package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Ints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the points within a radius. It is filled afresh whenever they move, and allocates only as it grows.
 *
 * <p>The plane is wrapped onto a square of cells, with about one cell for each point. So a world of any size takes no
 * more memory, and a stray point far away doesn't crowd all of the others into one cell.
 */
public final class Grid {
    private static final int MIN_SIDE_CELLS = 8;

    /** Widens the cells searched, so that rounding can't lose a point that is exactly on the edge. */
    private static final double MARGIN = 1 + 1e-9;

    private final Points added = new Points();
    private final Points sorted = new Points();
    private int count;
    private int[] cellOfPoint = {};

    /** Where each cell's points begin in {@link #sorted}, row by row, and then where the last cell's end. */
    private int[] cellStarts = {};

    private int sideCells;
    private double cellsPerUnit;

    private static final class Points {
        int[] keys = {};
        double[] xs = {};
        double[] ys = {};

        void grow(int capacity) {
            keys = Arrays.copyOf(keys, capacity);
            xs = Arrays.copyOf(xs, capacity);
            ys = Arrays.copyOf(ys, capacity);
        }

        void set(int index, int key, double x, double y) {
            keys[index] = key;
            xs[index] = x;
            ys[index] = y;
        }
    }

    public void clear() {
        count = 0;
    }

    /** Adds a point, unless it is at no finite place. */
    public void add(int key, double x, double y) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) return;
        if (count == cellOfPoint.length) {
            int capacity = Math.max(16, count * 2);
            added.grow(capacity);
            sorted.grow(capacity);
            cellOfPoint = new int[capacity];
        }
        added.set(count++, key, x, y);
    }

    /** Sorts the points into cells that suit their spread and a typical query. Any radius can be asked for after. */
    public void index(double typicalRadius) {
        sideCells = Math.max(MIN_SIDE_CELLS, Integer.highestOneBit((int) Math.sqrt(count * 2.0)));
        double fitted = Math.max(spread(added.xs), spread(added.ys)) / sideCells;
        double cellSize = Math.max(typicalRadius / 4, Math.min(typicalRadius * 2, fitted));
        cellsPerUnit = cellSize > 1e-9 ? 1 / cellSize : 1;
        int cells = sideCells * sideCells;
        if (cellStarts.length <= cells) cellStarts = new int[cells + 1];
        Arrays.fill(cellStarts, 0, cells + 1, 0);
        for (int i = 0; i < count; i++) {
            cellOfPoint[i] = wrap(line(added.ys[i])) * sideCells + wrap(line(added.xs[i]));
            cellStarts[cellOfPoint[i]]++;
        }
        for (int cell = 1; cell <= cells; cell++) cellStarts[cell] += cellStarts[cell - 1];
        for (int i = count - 1; i >= 0; i--) {
            sorted.set(--cellStarts[cellOfPoint[i]], added.keys[i], added.xs[i], added.ys[i]);
        }
    }

    /** Appends the keys of the points that are no further than a radius from a centre, and counts those tried. */
    public int collect(double x, double y, double radius, Ints found) {
        return collectUnmarked(x, y, radius, null, 0, found);
    }

    /** Does the same, but passes over each key at which an array has a mark. */
    int collectUnmarked(double x, double y, double radius, int @Nullable [] marks, int mark, Ints found) {
        if (!Double.isFinite(x) || !Double.isFinite(y) || !(radius >= 0)) return 0;
        double radiusSquared = Math.min(radius * radius, Double.MAX_VALUE);
        double reach = radius * MARGIN;
        int firstColumn = wrap(line(x - reach));
        int endColumn = firstColumn + span(x, reach);
        int firstRow = wrap(line(y - reach));
        int endRow = firstRow + span(y, reach);
        double[] xs = sorted.xs;
        double[] ys = sorted.ys;
        int[] keys = sorted.keys;
        int tried = 0;
        for (int row = firstRow; row < endRow; row++) {
            int rowStart = (row & (sideCells - 1)) * sideCells;
            // The columns are one run of cells, or two where they wrap.
            for (int from = firstColumn, to = endColumn; to > 0; from = 0, to -= sideCells) {
                int start = cellStarts[rowStart + from];
                int end = cellStarts[rowStart + Math.min(to, sideCells)];
                tried += end - start;
                int[] hits = found.reserve(end - start);
                int hitCount = found.size();
                for (int i = start; i < end; i++) {
                    double dx = xs[i] - x;
                    double dy = ys[i] - y;
                    // One branch on two sign bits. A view seldom meets a point that is both within it and unmarked,
                    // whereas a branch on either alone would be mispredicted for a third of the points.
                    long outside = Double.doubleToRawLongBits(radiusSquared - (dx * dx + dy * dy));
                    long marked = marks == null ? 0 : Integer.toUnsignedLong(marks[keys[i]] ^ mark) - 1;
                    if ((outside | marked) >= 0) hits[hitCount++] = keys[i];
                }
                found.resize(hitCount);
            }
        }
        return tried;
    }

    private double line(double coordinate) {
        return Math.floor(coordinate * cellsPerUnit);
    }

    private int wrap(double line) {
        return (int) (long) line & (sideCells - 1);
    }

    private int span(double centre, double reach) {
        double lines = line(centre + reach) - line(centre - reach) + 1;
        return lines < sideCells ? (int) lines : sideCells;
    }

    private double spread(double[] coordinates) {
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            if (coordinates[i] < least) least = coordinates[i];
            if (coordinates[i] > most) most = coordinates[i];
        }
        return most - least;
    }
}
