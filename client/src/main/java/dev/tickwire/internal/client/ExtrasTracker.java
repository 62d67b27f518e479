package dev.tickwire.internal.client;

import dev.tickwire.client.Extras;
import dev.tickwire.client.Fields;
import dev.tickwire.client.Grid;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogMirror;
import dev.tickwire.internal.wire.catalog.DebugInfo;
import dev.tickwire.internal.wire.catalog.Tick;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps what only the catalog wire tells. A part is copied when a frame changes it, and otherwise shared. */
final class ExtrasTracker {
    private final Catalog catalog;
    private final CatalogMirror mirror;
    private Duration tickPeriod;
    private Map<String, Grid> grids;
    private Map<String, Double> stats = Map.of();
    private Map<String, Object> debug = Map.of();

    private record Frozen(
            int flags,
            Duration tickPeriod,
            Map<String, Grid> grids,
            Map<String, Double> stats,
            Fields debug,
            long anomalies)
            implements Extras {
        @Override
        public boolean isViewComplete() {
            return (flags & Tick.VIEW_COMPLETE) != 0;
        }

        @Override
        public boolean isReset() {
            return (flags & Tick.RESET) != 0;
        }

        @Override
        public boolean isOverloaded() {
            return (flags & Tick.OVERLOAD) != 0;
        }

        @Override
        public Grid grid(String name) {
            Grid grid = grids.get(name);
            if (grid != null) return grid;
            throw new IllegalArgumentException(
                    "This game has no grid %s. Its grids are %s.".formatted(name, grids.keySet()));
        }
    }

    ExtrasTracker(Catalog catalog, CatalogMirror mirror, long tickPeriodUs) {
        this.catalog = catalog;
        this.mirror = mirror;
        tickPeriod = Duration.ofNanos(tickPeriodUs * 1000);
        grids = copyGrids();
    }

    void notePeriod(long periodUs) {
        tickPeriod = Duration.ofNanos(periodUs * 1000);
    }

    /** Call it once for each frame, after the mirror has applied that. */
    Extras after(Tick frame) {
        if (frame.has(Tick.PERIOD)) notePeriod(frame.periodUs());
        if (frame.has(Tick.RESET) || !frame.blocks(Tick.Aggregate.class).isEmpty()) grids = copyGrids();
        if (!frame.blocks(Tick.Stats.class).isEmpty()) stats = copyStats();
        for (Tick.Debug block : frame.blocks(Tick.Debug.class)) {
            debug = new TreeMap<>(debug);
            for (DebugInfo part : block.parts()) {
                debug.put(part instanceof DebugInfo.Cells ? "cells" : "view", DebugFields.of(part));
            }
        }
        return new Frozen(frame.flags(), tickPeriod, grids, stats, new Values("debug", debug), mirror.anomalies());
    }

    private Map<String, Grid> copyGrids() {
        Map<String, Grid> copies = new LinkedHashMap<>();
        for (Catalog.Grid grid : catalog.grids()) {
            String name = grid.name().isEmpty() ? Integer.toString(grid.idx()) : grid.name();
            copies.put(name, CellCounts.of(catalog, grid, mirror.counts(grid)));
        }
        return copies;
    }

    private Map<String, Double> copyStats() {
        Map<String, Double> copy = new LinkedHashMap<>();
        for (Catalog.Metric metric : catalog.metrics()) {
            List<Double> values = mirror.metrics().getOrDefault(metric.name(), List.of());
            for (int i = 0; i < values.size(); i++) {
                String label =
                        metric.labels().isEmpty() ? "" : "[" + metric.labels().get(i) + "]";
                copy.put(metric.name() + label, values.get(i));
            }
        }
        return Collections.unmodifiableMap(copy);
    }
}
