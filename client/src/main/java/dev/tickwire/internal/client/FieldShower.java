package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.ByteReader;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.Hints;
import dev.tickwire.internal.wire.catalog.Section;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives a section's values the form that they have on the packed wire. */
final class FieldShower {
    /** The fields of a vector or a rotation. */
    static final List<String> AXES = List.of("x", "y", "z", "w");

    /** Records are shown and compared by recursion, so a name is split no further. */
    private static final int MAX_DEPTH = 64;

    private final long seatedTick;

    /** A record that dotted names are filling, as against a value that happens to be a map. */
    private static final class Nest {
        final Map<String, Object> fields = new TreeMap<>();
        final Map<String, Nest> inner = new HashMap<>();

        /** A name whose first part is another field's stays as it is. */
        void put(String name, Object value, int depth) {
            int dot = name.indexOf('.');
            String outer = name.substring(0, Math.max(0, dot));
            if (dot < 0 || depth == MAX_DEPTH || (fields.containsKey(outer) && !inner.containsKey(outer))) {
                fields.put(name, value);
                return;
            }
            Nest record = inner.computeIfAbsent(outer, absent -> new Nest());
            fields.put(outer, record.fields);
            record.put(name.substring(dot + 1), value, depth + 1);
        }
    }

    FieldShower(long seatedTick) {
        this.seatedTick = seatedTick;
    }

    /**
     * Returns, by name, those of the sections' fields that have a value.
     *
     * @throws ProtocolException if a blob doesn't hold the list that it should
     */
    Map<String, Object> show(List<Section> sections, Map<String, Object> values) {
        // In order of name, a field comes before any that seems to lie within it.
        Map<String, Object> flat = new TreeMap<>();
        for (Section section : sections) {
            for (CatalogField field : section.fields()) {
                Object value = values.get(field.name());
                if (value != null) flat.put(field.name(), show(field, field.codec(), value));
            }
        }
        Nest root = new Nest();
        flat.forEach((name, value) -> root.put(name, value, 0));
        return root.fields;
    }

    /** Returns an Integer, or a Double for a number that no Tickwire game would send. */
    static Object whole(long value) {
        if (value == (int) value) return (int) value;
        return (double) value;
    }

    /** Returns the steps that a field declares, unless it has no range or one that no schema could have. */
    static Codec.@Nullable RangedNumber range(CatalogField field) {
        Hints.Bounds bounds = field.hints().bounds();
        if (bounds == null) return null;
        try {
            return Codec.RangedNumber.of(bounds.min(), bounds.max(), bounds.decimals());
        } catch (IllegalArgumentException tooManySteps) {
            return null;
        }
    }

    /** Returns a record of x, y and so on. */
    static Map<String, Object> vector(List<?> parts) {
        Map<String, Object> vector = new TreeMap<>();
        for (int axis = 0; axis < parts.size(); axis++) vector.put(AXES.get(axis), parts.get(axis));
        return vector;
    }

    static boolean isTick(CatalogField field, CatalogCodec codec) {
        return field.hints().tick() || codec.kind() == CodecKind.TICK_LO;
    }

    private Object show(CatalogField field, CatalogCodec codec, Object value) {
        if (value instanceof Long number) {
            // An enum's value that has no name is still text.
            if (field.enumeration() != null) return number.toString();
            return isTick(field, codec) ? (Object) (int) (number - seatedTick) : whole(number);
        }
        if (value instanceof Double number) return rounded(field, codec, number);
        Hints.Items items = field.hints().items();
        if (value instanceof byte[] blob && items != null)
            return field.hints().holds().mark(list(field.name(), items, blob));
        if (!(value instanceof List<?> parts)) return value;
        CatalogCodec item = codec.of();
        List<Object> shown = parts.stream()
                .map(part -> show(field, item == null ? codec : item, part))
                .toList();
        return item == null ? vector(shown) : field.hints().holds().mark(shown);
    }

    private static double rounded(CatalogField field, CatalogCodec codec, double value) {
        Codec.RangedNumber range = range(field);
        if (range == null) return value;
        // Any other codec carries an angle that the server has wrapped already.
        return range.value(codec.kind() == CodecKind.ANGLE ? range.storeAngle(value) : range.store(value));
    }

    private List<Object> list(String name, Hints.Items items, byte[] blob) {
        try {
            ByteReader in = new ByteReader(blob);
            int count = items.readCount(in);
            // Empty records take no bytes, so they get no room either.
            List<Object> list =
                    items.section().fields().isEmpty() ? Collections.nCopies(count, Map.of()) : new ArrayList<>();
            while (list.size() < count) {
                Map<String, Object> item =
                        show(List.of(items.section()), items.section().read(in, seatedTick));
                list.add(item.getOrDefault(Hints.Items.NAME, item));
            }
            in.expectEnd();
            return list;
        } catch (ProtocolException e) {
            throw e.in(name);
        }
    }
}
