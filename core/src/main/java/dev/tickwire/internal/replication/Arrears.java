package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Ints;
import java.util.Arrays;

/** How far behind each of one viewer's objects is, by its place in the view, in a game that holds changes back. */
final class Arrears {
    /** The send that the viewer has each object as of. */
    long[] asOfSends = new long[16];

    /** The last send that told of it. */
    long[] toldSends = new long[16];

    /** Follows the view, whose new objects are up to date. */
    void follow(Ints gone, int keptCount, int heldCount, long send) {
        for (int i = 0; i < gone.size(); i++) {
            int from = gone.get(i) + 1;
            int to = i + 1 < gone.size() ? gone.get(i + 1) : keptCount + gone.size();
            System.arraycopy(asOfSends, from, asOfSends, from - i - 1, to - from);
            System.arraycopy(toldSends, from, toldSends, from - i - 1, to - from);
        }
        if (asOfSends.length < heldCount) {
            asOfSends = Arrays.copyOf(asOfSends, heldCount * 2);
            toldSends = Arrays.copyOf(toldSends, heldCount * 2);
        }
        Arrays.fill(asOfSends, keptCount, heldCount, send);
        Arrays.fill(toldSends, keptCount, heldCount, send);
    }
}
