package dev.tickwire.internal.wire.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.Grid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The vectors of what a client holds, and of where it draws it. */
class StreamVectorsTest {
    static List<JsonNode> streams() {
        return Vectors.lines("streams");
    }

    static List<JsonNode> motion() {
        return Vectors.lines("motion");
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource
    void streams(JsonNode vector) {
        Catalog catalog = Vectors.catalog(vector.get("catalog").stringValue());
        CatalogMirror mirror = new CatalogMirror(catalog);

        List<JsonNode> snapshots = new ArrayList<>();
        for (JsonNode input : vector.get("frames")) {
            Tick frame = (Tick) MessageReader.fromServer(catalog, Frames.encode(catalog, input));
            Changes changes = new Changes();
            mirror.apply(frame, changes);
            snapshots.add(Vectors.json(snapshot(catalog, mirror, frame, changes)));
        }

        assertThat(snapshots).isNotEmpty().containsExactlyElementsOf(vector.get("snapshots"));
    }

    @ParameterizedTest(name = "line {index}")
    @MethodSource
    void motion(JsonNode vector) {
        Catalog catalog = Vectors.catalog(vector.get("catalog").stringValue());
        JsonNode stream = streams().stream()
                .filter(it -> it.get("name").equals(vector.get("stream")))
                .findAny()
                .orElseThrow();
        assertThat(Track.historyFor(catalog.tick().periodUs()))
                .isEqualTo(vector.get("segmentHistory").intValue());
        assertThat(vector.get("cases").values()).isNotEmpty().allSatisfy(example -> {
            CatalogMirror mirror = new CatalogMirror(catalog);
            for (int i = 0; i <= example.get("afterFrame").intValue(); i++) {
                byte[] frame = Frames.encode(catalog, stream.get("frames").get(i));
                mirror.apply((Tick) MessageReader.fromServer(catalog, frame), new Changes());
            }
            List<Object> sampled = example.get("archetypes")
                    .valueStream()
                    .flatMap(name -> held(mirror, Vectors.archetype(catalog, name.stringValue())))
                    .map(entity -> sample(entity, example))
                    .toList();
            assertThat(Vectors.json(sampled)).isEqualTo(example.get("entities"));
        });
    }

    private static Object sample(CatalogMirror.Held entity, JsonNode at) {
        double[] position = new double[entity.archetype().position().axes()];
        double[] velocity = position.clone();
        int epoch = entity.track()
                .sample(at.get("renderTick").longValue(), Vectors.number(at.get("renderFrac")), position, velocity);
        Map<String, Object> shown =
                Vectors.object("archetype", entity.archetype().name(), "netId", entity.netId(), "epoch", epoch);
        shown.putAll(Vectors.object("position", Vectors.flat(position), "velocity", Vectors.flat(velocity)));
        return shown;
    }

    private static Stream<CatalogMirror.Held> held(CatalogMirror mirror, Archetype archetype) {
        return mirror.entities().values().stream()
                .filter(entity -> entity.archetype().equals(archetype));
    }

    private static Object snapshot(Catalog catalog, CatalogMirror mirror, Tick frame, Changes changes) {
        Map<String, Object> archetypes = new LinkedHashMap<>();
        for (Archetype archetype : catalog.archetypes()) {
            Map<String, Object> shown = Vectors.object(
                    "entities",
                    held(mirror, archetype).map(StreamVectorsTest::entity).toList());
            for (String kind : List.of("entered", "updated", "left")) shown.put(kind, changes.of(archetype, kind));
            archetypes.put(archetype.name(), shown);
        }
        Map<String, Object> metrics = new LinkedHashMap<>();
        mirror.metrics().forEach((name, values) -> metrics.put(name, Vectors.flat(values)));
        Map<String, Object> shown =
                Vectors.object("tick", mirror.tick(), "flags", frame.flags(), "periodUs", frame.periodUs());
        shown.put("archetypes", archetypes);
        shown.put("events", changes.events);
        shown.put(
                "self",
                mirror.self() == null
                        ? null
                        : self(mirror.self(), !frame.blocks(Tick.Self.class).isEmpty()));
        shown.put(
                "acks",
                frame.blocks(Tick.Acks.class).stream()
                        .flatMap(block -> block.acks().stream())
                        .toList());
        shown.put(
                "sources",
                frame.blocks(Tick.Sources.class).stream()
                        .flatMap(block -> block.sources().stream())
                        .map(it -> Vectors.object(
                                "requestId", it.requestId(), "status", it.failed() ? 1 : 0, "code", it.errorCode()))
                        .toList());
        shown.put(
                "aggregates",
                catalog.grids().stream()
                        .map(grid -> aggregate(grid, mirror, frame))
                        .toList());
        shown.put("metrics", metrics);
        shown.put("anomalies", mirror.anomalies());
        return shown;
    }

    private static Object entity(CatalogMirror.Held entity) {
        Map<String, Object> shown = Vectors.object(
                "netId", entity.netId(), "fields", Frames.shown(Frames.fields(entity.archetype()), entity.values()));
        if (entity.track() == null) return shown;
        Segment segment = entity.track().newest();
        shown.putAll(Vectors.object(
                "position", Vectors.flat(segment.position()), "velocity", Vectors.flat(segment.velocity())));
        shown.putAll(Vectors.object("t0", segment.t0(), "epoch", segment.epoch()));
        return shown;
    }

    private static Object self(Tick.Self self, boolean received) {
        Map<String, Object> shown =
                Vectors.object("archetype", self.archetype().name(), "netId", self.netId(), "lastSeq", self.lastSeq());
        shown.putAll(Vectors.object("received", received, "ownerMask", received ? self.ownerMask() : 0));
        shown.put("fields", Frames.shown(Frames.fields(self.archetype()), self.values()));
        return shown;
    }

    private static Object aggregate(Grid grid, CatalogMirror mirror, Tick frame) {
        List<Object> cells = new ArrayList<>();
        mirror.counts(grid).forEach((cell, counts) -> cells.add(Vectors.object("cell", cell, "counts", counts)));
        List<Integer> changed = frame.blocks(Tick.Aggregate.class).stream()
                .filter(block -> block.grid().equals(grid))
                .flatMap(block -> block.counts().keySet().stream())
                .toList();
        return Vectors.object("grid", grid.idx(), "cells", cells, "changed", changed);
    }

    private static final class Changes implements CatalogMirror.Listener {
        private final Map<String, List<Object>> lists = new HashMap<>();
        private final List<Object> events = new ArrayList<>();

        List<Object> of(Archetype archetype, String kind) {
            return lists.computeIfAbsent(archetype.name() + " " + kind, key -> new ArrayList<>());
        }

        @Override
        public void entered(CatalogMirror.Held entity) {
            of(entity.archetype(), "entered").add(entity.netId());
        }

        @Override
        public void moved(CatalogMirror.Held entity) {
            of(entity.archetype(), "updated").add(Vectors.object("netId", entity.netId(), "groups", 0, "moved", true));
        }

        /** The vectors list no update for an entity that leaves in the same frame, so {@link #left} takes it back. */
        @Override
        public void changed(CatalogMirror.Held entity, int groupMask) {
            of(entity.archetype(), "updated")
                    .add(Vectors.object("netId", entity.netId(), "groups", groupMask, "moved", false));
        }

        @Override
        public void event(Tick.Event event) {
            events.add(Vectors.object(
                    "type",
                    event.type().name(),
                    "fields",
                    Frames.shown(event.type().section().fields(), event.values())));
        }

        @Override
        public void left(CatalogMirror.Held entity) {
            of(entity.archetype(), "updated")
                    .removeIf(update -> ((Map<?, ?>) update).get("netId").equals(entity.netId()));
            of(entity.archetype(), "left").add(entity.netId());
        }
    }
}
