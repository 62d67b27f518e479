package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.ByteReader;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.Hints;
import dev.tickwire.internal.wire.catalog.Section;
import dev.tickwire.internal.wire.packed.MirrorJson;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Prints fields as the catalog wire carries them, with what a Tickwire game's catalog adds to make them readable. */
final class CatalogFields {
    /** An item may take no bytes, so a blob's length is no bound on its count. */
    private static final int MAX_ITEMS = 1_000_000;

    /** In steps. Any more than this is not an error of arithmetic, but the work of a coarser codec. */
    private static final double NOISE = 1e-6;

    private CatalogFields() {}

    /** Adds {@code fields} to a node, and {@code lists} if any of them is a blob that holds a list. */
    static void print(List<Section> sections, Map<String, Object> values, long tick, ObjectNode node) {
        Map<String, Object> fields = new LinkedHashMap<>();
        Map<String, Object> lists = new LinkedHashMap<>();
        for (Section section : sections) {
            for (CatalogField field : section.fields()) {
                Object value = values.get(field.name());
                if (value == null) continue;
                boolean isList = field.hints().items() != null;
                fields.put(field.name(), isList ? value : readable(field, value, tick));
                if (isList) lists.put(field.name(), readable(field, value, tick));
            }
        }
        node.set("fields", MirrorJson.value(fields));
        if (!lists.isEmpty()) node.set("lists", MirrorJson.value(lists));
    }

    private static Object readable(CatalogField field, Object value, long tick) {
        Hints.Items items = field.hints().items();
        Hints.Bounds bounds = field.hints().bounds();
        if (items != null && value instanceof byte[] blob) {
            try {
                return list(items, new ByteReader(blob), tick);
            } catch (ProtocolException e) {
                throw e.in(field.name());
            }
        }
        return bounds == null ? value : tidy(value, bounds.decimals());
    }

    private static List<Object> list(Hints.Items items, ByteReader in, long tick) {
        long count = in.varu();
        int cap = Math.min(items.maxCount(), MAX_ITEMS);
        if (count > cap) throw ProtocolException.malformed("%d items are over the cap of %d".formatted(count, cap));
        List<Object> list = new ArrayList<>();
        while (list.size() < count) list.add(item(items.section(), in, tick));
        in.expectEnd();
        return list;
    }

    /** An item is its one field, or else a record of the fields that are named within it. */
    private static Object item(Section section, ByteReader in, long tick) {
        Map<String, Object> values = section.read(in, tick);
        Map<String, Object> record = new LinkedHashMap<>();
        for (CatalogField field : section.fields()) {
            Object value = values.get(field.name());
            if (value == null) continue;
            if (field.name().equals(Hints.Items.NAME)) return readable(field, value, tick);
            record.put(field.name().substring(field.name().indexOf('.') + 1), readable(field, value, tick));
        }
        return record;
    }

    /** Turns 0.30000000000000004 into 0.3, in a number, a vector or a list. */
    private static Object tidy(Object value, int decimals) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> tidy(item, decimals)).toList();
        }
        if (!(value instanceof Double number) || !Double.isFinite(number)) return value;
        double rounded = BigDecimal.valueOf(number)
                .setScale(decimals, RoundingMode.HALF_UP)
                .doubleValue();
        return Math.abs(rounded - number) * Math.pow(10, decimals) < NOISE ? rounded : number;
    }
}
