package dev.tickwire.client;

import dev.tickwire.math.Vec2;
import java.util.List;

/**
 * How many objects are in each square of the world, whether in view or not. It never changes. Only Tickwire implements
 * this, and a later release may add methods.
 */
public interface Grid {
    /** Returns the lowest corner of the first cell. */
    Vec2 origin();

    /** Returns the side of a cell. */
    double cellSize();

    /** Returns the number of cells along x. */
    int columns();

    /** Returns the number of cells along y. */
    int rows();

    /** Returns the types that are counted: entity types, or {@code "player"}. */
    List<String> types();

    /**
     * Returns how many objects of a type are in one cell.
     *
     * @throws IllegalArgumentException if the type is not counted, or there is no such cell
     */
    long count(String type, int column, int row);
}
