package dev.tickwire.internal.catalog;

import dev.tickwire.internal.wire.catalog.CatalogField;

/** Takes a value between a game's own terms and one field of a catalog. It keeps no state. */
interface Carrier {
    CatalogField describe(String name);

    /** Returns a size that the field never exceeds, as a double because the caps of nested lists multiply. */
    double maxBytes();

    /** Returns the index after the value that begins at an index. The words are as {@link Mapping} describes them. */
    default int skip(int[] words, int at) {
        return at + 1;
    }

    /** Writes that value, and returns the same. */
    int write(Pen pen, int[] words, int at);

    /** Makes what {@link Mapping#bind} takes from what {@link Section#read} gives. */
    Object read(Object value, Reading reading);
}
