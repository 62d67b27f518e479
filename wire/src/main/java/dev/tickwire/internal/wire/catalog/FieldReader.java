package dev.tickwire.internal.wire.catalog;

import static dev.tickwire.internal.wire.catalog.CodecKind.BITS;
import static dev.tickwire.internal.wire.catalog.CodecKind.BLOB;
import static dev.tickwire.internal.wire.catalog.CodecKind.BOOL;
import static dev.tickwire.internal.wire.catalog.CodecKind.BYTES;
import static dev.tickwire.internal.wire.catalog.CodecKind.F16;
import static dev.tickwire.internal.wire.catalog.CodecKind.F32;
import static dev.tickwire.internal.wire.catalog.CodecKind.I16;
import static dev.tickwire.internal.wire.catalog.CodecKind.I32;
import static dev.tickwire.internal.wire.catalog.CodecKind.I8;
import static dev.tickwire.internal.wire.catalog.CodecKind.LIST;
import static dev.tickwire.internal.wire.catalog.CodecKind.POS2;
import static dev.tickwire.internal.wire.catalog.CodecKind.POS3;
import static dev.tickwire.internal.wire.catalog.CodecKind.QUANT;
import static dev.tickwire.internal.wire.catalog.CodecKind.STR;
import static dev.tickwire.internal.wire.catalog.CodecKind.TICK_LO;
import static dev.tickwire.internal.wire.catalog.CodecKind.U16;
import static dev.tickwire.internal.wire.catalog.CodecKind.U32;
import static dev.tickwire.internal.wire.catalog.CodecKind.U8;
import static dev.tickwire.internal.wire.catalog.CodecKind.UNKNOWN;
import static dev.tickwire.internal.wire.catalog.CodecKind.UNORM;
import static dev.tickwire.internal.wire.catalog.CodecKind.VARI;
import static dev.tickwire.internal.wire.catalog.CodecKind.VARU;
import static dev.tickwire.internal.wire.catalog.CodecKind.VEL2;
import static dev.tickwire.internal.wire.catalog.CodecKind.VEL3;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Holds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks a catalog's codecs, and the fields and positions that hold them. */
final class FieldReader {
    private static final int MAX_LIST_ITEMS = 255;

    private static final Set<CodecKind> IN_MESSAGE = allBut(VEL2, VEL3);
    private static final Set<CodecKind> IN_ARCHETYPE = allBut(VEL2, VEL3, LIST);
    private static final Set<CodecKind> IN_LIST =
            allBut(VEL2, VEL3, LIST, BOOL, BITS, TICK_LO, STR, BLOB, BYTES, UNKNOWN);
    private static final Set<CodecKind> IN_METRIC =
            EnumSet.of(U8, I8, U16, I16, U32, I32, VARU, VARI, F16, F32, UNORM, QUANT, UNKNOWN);

    private static final List<String> PARAMETERS = Stream.of(CodecKind.values())
            .flatMap(kind -> kind.parameters().stream())
            .distinct()
            .toList();

    private final int frameBytes;
    private final Map<String, CatalogField.Enumeration> enums;

    FieldReader(int frameBytes, Map<String, CatalogField.Enumeration> enums) {
        this.frameBytes = frameBytes;
        this.enums = enums;
    }

    /** Reads the fields of an event or command. */
    Section messageSection(JsonPlace array) {
        Set<String> taken = new HashSet<>();
        List<CatalogField> fields = new ArrayList<>();
        for (JsonPlace place : array.items()) {
            place.get("group").forbid("of an event or command");
            place.get("onEnter").forbid("of an event or command");
            fields.add(field(place, taken, IN_MESSAGE, "a field"));
        }
        array.requireOrder(fields, Section.WIRE_ORDER, "bool and bits first, then by name");
        return new Section(List.copyOf(fields));
    }

    /** Reads an archetype's public or owner fields into the enter section, and then one section for each group. */
    List<Section> archetypeSections(JsonPlace array, List<String> groups, boolean owned, Set<String> taken) {
        record Placed(int section, CatalogField field) {}
        List<Placed> fields = new ArrayList<>();
        for (JsonPlace place : array.items()) {
            if (owned) place.get("onEnter").forbid("of an owner field");
            fields.add(new Placed(sectionOf(place, groups), field(place, taken, IN_ARCHETYPE, "an archetype's field")));
        }
        array.requireOrder(
                fields,
                Comparator.comparingInt(Placed::section).thenComparing(Placed::field, Section.WIRE_ORDER),
                "onEnter and then by group, in each with bool and bits first, then by name");
        return IntStream.rangeClosed(0, groups.size())
                .mapToObj(section -> new Section(fields.stream()
                        .filter(placed -> placed.section() == section)
                        .map(Placed::field)
                        .toList()))
                .toList();
    }

    private static int sectionOf(JsonPlace field, List<String> groups) {
        JsonPlace onEnter = field.get("onEnter");
        JsonPlace group = field.get("group");
        if (onEnter.isSet()) {
            onEnter.require(onEnter.node().isBoolean(), "true, or left out");
            group.forbid("of a field with onEnter");
            return 0;
        }
        int index = groups.indexOf(group.node().stringValue(""));
        group.require(index >= 0, "one of the declared groups");
        return index + 1;
    }

    private CatalogField field(JsonPlace place, Set<String> taken, Set<CodecKind> allowed, String holder) {
        String name = place.get("name").newName(taken);
        CatalogCodec codec = codec(place.get("codec"), allowed, holder);
        JsonPlace smoothing = place.get("smoothing");
        return new CatalogField(
                name,
                codec,
                enumeration(place.get("enum"), codec),
                smoothing.isSet() ? smoothing.text() : null,
                hints(place, codec));
    }

    private Hints hints(JsonPlace field, CatalogCodec codec) {
        JsonPlace items = field.hint("items");
        if (codec.kind() != BLOB) items.forbid("unless the codec is blob");
        Hints hints = new Hints(
                field.hint("min").node().isMissingNode() ? null : bounds(field),
                field.hint("tick").isSet(),
                items.isSet()
                        ? new Hints.Items(field.hint("maxCount").integer(1, Codec.MAX_CAP), messageSection(items))
                        : null);
        JsonPlace word = field.hint(Holds.JSON_KEY);
        Holds holds = Holds.of(word.node().stringValue(null));
        word.require(holds != Holds.NULLABLE || items.isSet() || codec.kind() == LIST, "left out of all but a list");
        word.require(holds != Holds.MAP || hasKeys(hints.items()), "left out unless there are items with an item.key");
        return hints.holding(holds);
    }

    private static boolean hasKeys(Hints.@Nullable Items items) {
        String key = Hints.Items.NAME + "." + Holds.KEY;
        return items != null
                && items.section().fields().stream()
                        .anyMatch(field -> field.name().equals(key));
    }

    private static Hints.Bounds bounds(JsonPlace field) {
        double min = field.hint("min").real();
        double max = field.hint("max").real();
        field.hint("max").require(max >= min, "no less than min");
        return new Hints.Bounds(min, max, count(field.hint("decimals"), Codec.RangedNumber.MAX_DECIMALS));
    }

    private CatalogField.@Nullable Enumeration enumeration(JsonPlace place, CatalogCodec codec) {
        if (!place.isSet()) return null;
        CatalogField.Enumeration names = enums.get(place.text());
        if (names == null) throw place.wrong("a key of enums");
        int room = switch (codec.kind()) {
            case BITS -> 1 << codec.n();
            case U8 -> 1 << 8;
            case U16, VARU -> 1 << 16;
            default -> throw place.wrong("left out unless the codec is bits, u8, u16 or varu");
        };
        if (names.values().size() > room) {
            throw place.fault("has %d names, but the codec holds %d"
                    .formatted(names.values().size(), room));
        }
        return names;
    }

    Position position(JsonPlace place) {
        Position plain = unnamedPosition(place);
        if (!place.hint("axes").isSet()) return plain;
        Set<String> taken = new HashSet<>();
        List<Position.Axis> names = place.hint("axes").items(plain.axes(), plain.axes()).stream()
                .map(axis -> new Position.Axis(
                        axis.get("name").newName(taken), axis.get("whole").isSet()))
                .toList();
        return new Position(plain.moves(), plain.pos(), plain.vel(), names);
    }

    private Position unnamedPosition(JsonPlace place) {
        boolean moves = place.get("kind").isRatherThan("motion", "static");
        CatalogCodec pos = codec(place.get("pos"), EnumSet.of(POS2, POS3), "a position");
        if (!moves) place.get("model").forbid("of a static position");
        if (moves && place.get("model").isRatherThan("linear", "none")) {
            CodecKind vel = pos.kind() == POS2 ? VEL2 : VEL3;
            return new Position(true, pos, codec(place.get("vel"), EnumSet.of(vel), "the velocity of a " + pos.tag()));
        }
        place.get("vel").forbid("unless the model is linear");
        return new Position(moves, pos, null);
    }

    CatalogCodec metricCodec(JsonPlace place) {
        return codec(place, IN_METRIC, "a metric");
    }

    CatalogCodec codec(JsonPlace place, Set<CodecKind> allowed, String holder) {
        String tag = place.get("t").name();
        CodecKind kind = CodecKind.of(tag);
        place.get("t").require(allowed.contains(kind), "a codec that " + holder + " can have");
        List<String> own = kind.parameters();
        for (String key : PARAMETERS) {
            if (kind != UNKNOWN && !own.contains(key)) place.get(key).forbid("of " + tag);
        }
        int bits = own.contains("bits") ? bits(place.get("bits")) : 0;
        return switch (kind) {
            case BITS -> CatalogCodec.sized(kind, place.get("n").integer(1, 24));
            case BYTES -> CatalogCodec.sized(kind, place.get("n").integer(1, frameBytes));
            case STR, BLOB -> CatalogCodec.sized(kind, place.get("maxBytes").integer(1, frameBytes));
            case QUANT, POS2, POS3 -> bounded(place, bits, kind.components());
            case VEC2, VEC3 ->
                CatalogCodec.vec(kind.components(), bits, place.get("scale").positiveReal());
            case VEL2, VEL3 ->
                CatalogCodec.vel(kind.components(), bits, place.get("quantaDiv").positive());
            case LIST -> {
                int most = count(place.get("maxCount"), MAX_LIST_ITEMS);
                yield CatalogCodec.list(
                        codec(place.get("of"), IN_LIST, "a list"), count(place.get("minCount"), most), most);
            }
            case UNKNOWN -> {
                JsonPlace size = place.get("fixedBytes");
                size.require(size.isSet(), "given for a codec that is not known");
                int fixedBytes = size.integer(1, frameBytes);
                yield new CatalogCodec(kind, tag, 0, List.of(), List.of(), 0, 0, 0, 0, null, 0, 0, fixedBytes);
            }
            default -> CatalogCodec.sized(kind, bits);
        };
    }

    private static CatalogCodec bounded(JsonPlace place, int bits, int axes) {
        CatalogCodec codec = CatalogCodec.bounded(
                bits, place.get("min").reals(axes), place.get("max").reals(axes));
        for (int axis = 0; axis < axes; axis++) {
            double min = codec.min().get(axis);
            double max = codec.max().get(axis);
            JsonPlace bound = place.get("max").items().get(axis);
            bound.require(max > min && Double.isFinite(max - min), "above min, by a finite amount");
            bound.require(
                    codec.step(axis) >= 256 * Math.ulp(Math.max(Math.abs(min), Math.abs(max))),
                    "further from min: a double can't tell steps this fine apart");
        }
        return codec;
    }

    private static int bits(JsonPlace place) {
        place.require(
                place.node().isInt()
                        && Set.of(8, 16, 24, 32).contains(place.node().intValue()),
                "8, 16, 24 or 32");
        return place.node().intValue();
    }

    private static int count(JsonPlace place, int most) {
        return place.isSet() ? place.integer(0, most) : 0;
    }

    private static Set<CodecKind> allBut(CodecKind first, CodecKind... others) {
        return EnumSet.complementOf(EnumSet.of(first, others));
    }
}
