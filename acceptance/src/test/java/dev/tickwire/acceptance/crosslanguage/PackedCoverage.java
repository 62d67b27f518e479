package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.packed.Revision;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** What the runs have really met on one revision of the packed wire. */
final class PackedCoverage {
    static final int WIDEST_NET_ID = 17;

    enum Case {
        ACK_WRAPS,
        CLIENT_WAITS_255_AHEAD,
        GAP_OF_255_TICKS,
        GAP_OF_256_TICKS,
        GAP_OF_510_TICKS,
        GAP_OF_OVER_510_TICKS,
        LONG_GAP_BEFORE_FIRST_STATE,
        LATE_JOINER,
        VIEW_SPREAD_OVER_UPDATES,
        WIDTH_LEAPS_UP,
        WIDTH_LEAPS_DOWN
    }

    private final Set<Case> cases = EnumSet.noneOf(Case.class);
    private final Set<Integer> widthsGrownTo = new TreeSet<>();
    private final Set<Integer> widthsShrunkFrom = new TreeSet<>();
    private final Set<Integer> widthsOfGone = new TreeSet<>();
    private final Set<Integer> widthsOfChanged = new TreeSet<>();
    private int updates;

    void saw(Case met) {
        cases.add(met);
    }

    void sawUpdate(long gapTicks, boolean isFirst) {
        updates++;
        if (gapTicks == 255) saw(Case.GAP_OF_255_TICKS);
        if (gapTicks == 256) saw(Case.GAP_OF_256_TICKS);
        if (gapTicks == 510) saw(Case.GAP_OF_510_TICKS);
        if (gapTicks > 510) saw(Case.GAP_OF_OVER_510_TICKS);
        if (gapTicks > 255 && isFirst) saw(Case.LONG_GAP_BEFORE_FIRST_STATE);
    }

    int updates() {
        return updates;
    }

    /** A width counts as crossed only by an update that goes between 2^n objects and exactly one more. */
    void sawCounts(int before, int after) {
        if (after == before + 1 && width(after) > width(before)) widthsGrownTo.add(width(after));
        if (after == before - 1 && width(after) < width(before)) widthsShrunkFrom.add(width(before));
        if (width(after) > width(before) + 8) saw(Case.WIDTH_LEAPS_UP);
        if (width(after) < width(before) - 8) saw(Case.WIDTH_LEAPS_DOWN);
    }

    /** Only a netId that needs all of its bits counts. */
    void sawGone(int netId, int count) {
        if (width(netId + 1) == width(count)) widthsOfGone.add(width(count));
    }

    void sawChanged(int netId, int count) {
        if (width(netId + 1) == width(count)) widthsOfChanged.add(width(count));
    }

    void requireAll(Revision revision) {
        String on = " on revision " + revision;
        assertThat(cases).as("the cases met" + on).containsAll(EnumSet.allOf(Case.class));
        assertThat(widthsGrownTo).as("the netId widths grown to" + on).containsAll(widthsFrom(1));
        assertThat(widthsOfChanged).as("the widths of changed netIds" + on).containsAll(widthsFrom(1));
        // The two objects that one bit can name never leave.
        assertThat(widthsShrunkFrom).as("the netId widths shrunk from" + on).containsAll(widthsFrom(2));
        assertThat(widthsOfGone).as("the widths of gone netIds" + on).containsAll(widthsFrom(2));
    }

    private static List<Integer> widthsFrom(int least) {
        return IntStream.rangeClosed(least, WIDEST_NET_ID).boxed().toList();
    }

    private static int width(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    }
}
