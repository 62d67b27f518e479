package dev.tickwire.internal.wire.packed;

/** The kinds of entry in revision 2's changed list, as the wire numbers them. */
public final class Kind {
    public static final int BITS = 2;

    /** Each running cell's distance from its prediction, and nothing else. */
    public static final int ON_COURSE = 0;

    /** The same, and the changes of the other cells. */
    public static final int WITH_NEWS = 1;

    /** The changes of cells, with no prediction. */
    public static final int AFRESH = 2;

    /** The whole values of fields, which need nothing that the viewer holds. */
    public static final int WHOLE = 3;

    private Kind() {}
}
