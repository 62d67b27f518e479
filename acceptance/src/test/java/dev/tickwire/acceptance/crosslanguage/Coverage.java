package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Bounds;
import dev.tickwire.acceptance.crosslanguage.Type.Choice;
import dev.tickwire.acceptance.crosslanguage.Type.Int;
import dev.tickwire.acceptance.crosslanguage.Type.ListOf;
import dev.tickwire.acceptance.crosslanguage.Type.MapOf;
import dev.tickwire.acceptance.crosslanguage.Type.Maybe;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Real;
import dev.tickwire.acceptance.crosslanguage.Type.Ref;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.acceptance.crosslanguage.Type.Text;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** What the runs have really met, so that the test can't pass by missing it. */
final class Coverage {
    static final int WIDEST_NET_ID = 17;

    enum Case {
        ACK_WRAPS,
        REFUSAL_AFTER_ACK_WRAP,
        CLIENT_WAITS_255_AHEAD,
        GAP_OF_255_TICKS,
        GAP_OF_256_TICKS,
        GAP_OF_510_TICKS,
        GAP_OF_OVER_510_TICKS,
        DELTA_WRAPS_BEFORE_FIRST_STATE,
        EVENTS_WAIT_OUT_A_STALL,
        LATE_JOINER,
        VIEW_SPREAD_OVER_UPDATES,
        WIDTH_LEAPS_UP,
        WIDTH_LEAPS_DOWN,
        ZERO_WIDTH_RANGE,
        RANGE_OF_32_BITS,
        LIST_OF_LISTS,
        LIST_OF_RECORDS,
        MAP_BY_TEXT,
        MAP_BY_INT,
        MAP_BY_ENUM,
        MAP_BY_ENTITY,
        MAP_OF_LISTS_OR_MAPS,
        MAP_OF_RECORDS,
        NULLABLE_ITEM_OR_VALUE,
        NULLABLE_LIST_OR_MAP,
        OWNER_FIELD,
        FINAL_FIELD,
        MASK_OF_OVER_64_BITS,
        POSITION_IN_3D,
        PACKED_FORMULA_MOVES,
        CATALOG_FORMULA_MOVES,
        PACKED_TELEPORT,
        CATALOG_TELEPORT,
        CATALOG_FROM_CACHE,
        CATALOG_VIEW_SPREAD_OVER_FRAMES,
        CATALOG_FRAME_SKIPPED,
        CATALOG_CLIENT_255_AHEAD,
        MOTION_WITHOUT_A_SEGMENT,
        NET_ID_USED_AGAIN,
        RESET_BY_A_JUMP,
        RESET_BY_A_LARGE_FRAME
    }

    private final Set<Case> cases = EnumSet.noneOf(Case.class);
    private final Set<Class<?>> kinds = new HashSet<>();
    private final Set<Integer> widthsGrownTo = new TreeSet<>();
    private final Set<Integer> widthsShrunkFrom = new TreeSet<>();
    private final Set<Integer> widthsOfGone = new TreeSet<>();
    private final Set<Integer> widthsOfChanged = new TreeSet<>();
    private int updates;
    private int frames;

    void saw(Case met) {
        cases.add(met);
    }

    void sawUpdate() {
        updates++;
    }

    void sawFrame() {
        frames++;
    }

    void sawType(Type type) {
        kinds.add(type.getClass());
        Bounds range = type instanceof Int whole ? whole.range() : type instanceof Real real ? real.range() : null;
        if (range != null && Oracle.steps(range) == 1) saw(Case.ZERO_WIDTH_RANGE);
        if (range != null && Oracle.steps(range) == 1L << 32) saw(Case.RANGE_OF_32_BITS);
        if (type instanceof ListOf list && list.item() instanceof ListOf) saw(Case.LIST_OF_LISTS);
        if (type instanceof ListOf list && list.item() instanceof Struct) saw(Case.LIST_OF_RECORDS);
        if (type instanceof MapOf map) sawMap(map);
        if (type instanceof ListOf list && list.item() instanceof Maybe) saw(Case.NULLABLE_ITEM_OR_VALUE);
        if (type instanceof Maybe maybe && isCollection(maybe.present())) saw(Case.NULLABLE_LIST_OR_MAP);
        if (type instanceof Axis axis && axis.role().equals("Z")) saw(Case.POSITION_IN_3D);
        if (!(type instanceof Struct struct)) return;
        if (struct.members().stream().anyMatch(Member::forOwner)) saw(Case.OWNER_FIELD);
        if (struct.members().stream().anyMatch(Member::isFinal)) saw(Case.FINAL_FIELD);
        if (struct.members().size() > 64) saw(Case.MASK_OF_OVER_64_BITS);
    }

    private void sawMap(MapOf map) {
        if (map.key() instanceof Text) saw(Case.MAP_BY_TEXT);
        if (map.key() instanceof Int) saw(Case.MAP_BY_INT);
        if (map.key() instanceof Choice) saw(Case.MAP_BY_ENUM);
        if (map.key() instanceof Ref) saw(Case.MAP_BY_ENTITY);
        if (isCollection(map.value())) saw(Case.MAP_OF_LISTS_OR_MAPS);
        if (map.value() instanceof Struct) saw(Case.MAP_OF_RECORDS);
        if (map.value() instanceof Maybe) saw(Case.NULLABLE_ITEM_OR_VALUE);
    }

    private static boolean isCollection(Type type) {
        return type instanceof ListOf || type instanceof MapOf;
    }

    void sawGap(long ticks) {
        if (ticks == 255) saw(Case.GAP_OF_255_TICKS);
        if (ticks == 256) saw(Case.GAP_OF_256_TICKS);
        if (ticks == 510) saw(Case.GAP_OF_510_TICKS);
        if (ticks > 510) saw(Case.GAP_OF_OVER_510_TICKS);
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

    String totals() {
        return updates + " packed updates and " + frames + " catalog frames";
    }

    void requireAll() {
        assertThat(cases).as("the cases met").containsAll(EnumSet.allOf(Case.class));
        assertThat(kinds).as("the kinds of field").contains(Type.class.getPermittedSubclasses());
        assertThat(widthsGrownTo).as("the netId widths grown to").containsAll(widthsFrom(1));
        assertThat(widthsOfChanged).as("the widths of changed netIds").containsAll(widthsFrom(1));
        // The two objects that one bit can name never leave.
        assertThat(widthsShrunkFrom).as("the netId widths shrunk from").containsAll(widthsFrom(2));
        assertThat(widthsOfGone).as("the widths of gone netIds").containsAll(widthsFrom(2));
    }

    private static List<Integer> widthsFrom(int least) {
        return IntStream.rangeClosed(least, WIDEST_NET_ID).boxed().toList();
    }

    private static int width(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    }
}
