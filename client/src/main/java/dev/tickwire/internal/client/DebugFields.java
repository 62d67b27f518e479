package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.catalog.DebugInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Shows the parts of a DEBUG block as records. */
final class DebugFields {
    private DebugFields() {}

    static Map<String, Object> of(DebugInfo part) {
        Map<String, Object> fields = new TreeMap<>();
        if (part instanceof DebugInfo.Cells cells) {
            fields.put("origin", FieldShower.vector(cells.origin()));
            fields.put("cellSize", cells.side());
            fields.put("columns", FieldShower.whole(cells.counts().get(0)));
            fields.put("rows", FieldShower.whole(cells.counts().get(1)));
        } else if (part instanceof DebugInfo.Sphere sphere) {
            fields.put("shape", "sphere");
            fields.put("centre", FieldShower.vector(sphere.centre()));
            fields.put("radius", sphere.radius());
            fields.put("slack", sphere.slack());
            fields.put("delivered", delivered(sphere.window()));
        } else if (part instanceof DebugInfo.Region region) {
            fields.put("shape", "region");
            fields.put(
                    "vertices",
                    region.vertices().stream().map(FieldShower::vector).toList());
            fields.put("held", FieldShower.whole(region.held()));
            fields.put("delivered", delivered(region.window()));
        } else {
            fields.put("shape", "world");
        }
        return fields;
    }

    /** Lists the cells whose objects the client has been sent. */
    private static List<Object> delivered(DebugInfo.Window window) {
        List<Object> cells = new ArrayList<>();
        List<Integer> lowest = window.lowestCell();
        for (int row = 0; row < window.rows().size(); row++) {
            for (int x = 0; x < window.width(); x++) {
                if ((window.rows().get(row) >>> x & 1) == 0) continue;
                cells.add(FieldShower.vector(List.of(
                        lowest.get(0) + x,
                        lowest.get(1) + row % window.width(),
                        lowest.get(2) + row / window.width())));
            }
        }
        return cells;
    }
}
