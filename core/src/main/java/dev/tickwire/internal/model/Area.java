package dev.tickwire.internal.model;

import java.util.List;
import java.util.Objects;

/** The rectangle that some types' positions can lie in. */
public record Area(double minX, double minY, double maxX, double maxY) {
    /** Returns a point at the origin if none has a position. */
    public static Area around(List<ObjectModel> types) {
        return types.stream()
                .map(ObjectModel::position)
                .filter(Objects::nonNull)
                .map(at -> new Area(
                        at.x().min(), at.y().min(), at.x().max(), at.y().max()))
                .reduce(Area::union)
                .orElse(new Area(0, 0, 0, 0));
    }

    /** Returns how many cells of a size it takes to cover the width. The far edge counts as part of the last. */
    public long columns(double cellSize) {
        return cells(maxX - minX, cellSize);
    }

    public long rows(double cellSize) {
        return cells(maxY - minY, cellSize);
    }

    private static long cells(double length, double cellSize) {
        // Rounding mustn't add a cell to a length that the size divides.
        return (long) Math.max(1, Math.min(Integer.MAX_VALUE, Math.ceil(length / cellSize - 1e-9)));
    }

    private Area union(Area other) {
        return new Area(
                Math.min(minX, other.minX),
                Math.min(minY, other.minY),
                Math.max(maxX, other.maxX),
                Math.max(maxY, other.maxY));
    }
}
