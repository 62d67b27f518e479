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
import dev.tickwire.internal.wire.packed.Revision;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the runs have really met, so that the test can't pass by missing it. */
final class Coverage {
    enum Case {
        REFUSAL_AFTER_ACK_WRAP,
        EVENTS_WAIT_OUT_A_STALL,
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
    private final Map<Revision, PackedCoverage> packed = new EnumMap<>(Revision.class);
    private int frames;

    void saw(Case met) {
        cases.add(met);
    }

    PackedCoverage of(Revision revision) {
        return packed.computeIfAbsent(revision, any -> new PackedCoverage());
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

    String totals() {
        return "%d and %d packed updates of revisions 1 and 2, and %d catalog frames"
                .formatted(of(Revision.ONE).updates(), of(Revision.TWO).updates(), frames);
    }

    void requireAll() {
        assertThat(cases).as("the cases met").containsAll(EnumSet.allOf(Case.class));
        assertThat(kinds).as("the kinds of field").contains(Type.class.getPermittedSubclasses());
        for (Revision revision : Revision.values()) of(revision).requireAll(revision);
    }
}
