package dev.tickwire.internal.wire.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.EventType;
import dev.tickwire.internal.wire.catalog.Catalog.Group;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Encodes the vectors' frames, and shows decoded ones as their logs do. */
final class Frames {
    private final Catalog catalog;
    private final ByteWriter out = new ByteWriter();
    private final TickWriter writer = new TickWriter(out);

    private Frames(Catalog catalog) {
        this.catalog = catalog;
    }

    static byte[] encode(Catalog catalog, JsonNode frame) {
        Frames frames = new Frames(catalog);
        frames.writer.begin(
                frame.get("tick").longValue(),
                frame.get("flags").intValue(),
                frame.get("periodUs").longValue());
        frame.get("blocks").forEach(frames::block);
        assertThat(frames.writer.end()).isEqualTo(!frame.get("blocks").isEmpty());
        return frames.out.toBytes();
    }

    private void block(JsonNode block) {
        switch (block.get("block").stringValue()) {
            case "ENTITIES" ->
                entities(Vectors.archetype(catalog, block.get("archetype").stringValue()), block);
            case "EVENTS" ->
                block.get("events").forEach(event -> {
                    EventType type = Vectors.named(catalog.events(), event.get("type"));
                    writer.event(type);
                    section(type.section(), event);
                });
            case "SELF" -> {
                Archetype archetype =
                        Vectors.archetype(catalog, block.get("archetype").stringValue());
                int mask = block.get("ownerMask").intValue();
                writer.self(archetype, netId(block), block.get("lastSeq").intValue(), mask);
                groups(archetype.ownerGroups(), mask, block);
            }
            case "AGG" -> {
                writer.aggregate(
                        catalog.grid(block.get("grid").intValue()),
                        block.get("reset").booleanValue());
                for (JsonNode cell : block.get("cells")) {
                    writer.cell(cell.get("cell").intValue());
                    cell.get("counts").forEach(count -> out.varu(count.longValue()));
                }
            }
            case "STATS" ->
                writer.stats(
                        catalog,
                        (metric, label) -> block.get("values")
                                .get(metric.name())
                                .get(label)
                                .doubleValue());
            case "ACKS" ->
                block.get("acks")
                        .forEach(ack -> writer.ack(
                                ack.get("seq").intValue(), ack.get("reason").intValue()));
            case "SOURCES" ->
                block.get("sources")
                        .forEach(source -> writer.source(
                                source.get("requestId").intValue(),
                                source.get("status").intValue() == 1,
                                source.get("code").intValue()));
            default -> throw Vectors.unhandled(block);
        }
    }

    private void entities(Archetype archetype, JsonNode block) {
        for (JsonNode enter : block.get("enters")) {
            writer.enter(archetype, netId(enter));
            if (archetype.position() != null) position(archetype, enter);
            section(archetype.enter(), enter);
            groups(archetype.groups(), 0xff, enter);
        }
        for (JsonNode segment : block.get("segments")) {
            writer.segment(archetype, netId(segment));
            position(archetype, segment);
        }
        for (JsonNode state : block.get("states")) {
            writer.state(archetype, netId(state), state.get("groupMask").intValue());
            groups(archetype.groups(), state.get("groupMask").intValue(), state);
        }
        block.get("leaves").forEach(netId -> writer.leave(archetype, netId.longValue()));
    }

    private void position(Archetype archetype, JsonNode record) {
        archetype
                .position()
                .write(
                        out,
                        Vectors.numbers(record.get("position")),
                        Vectors.numbers(record.path("velocity")),
                        record.path("t0").longValue(0),
                        record.path("epoch").intValue(0));
    }

    private void groups(List<Group> groups, int mask, JsonNode record) {
        for (int bit = 0; bit < groups.size(); bit++) {
            if ((mask & (1 << bit)) != 0) section(groups.get(bit).section(), record);
        }
    }

    private void section(Section section, JsonNode record) {
        section.write(out, Vectors.inputs(section, record.get("values")));
    }

    private static long netId(JsonNode record) {
        return record.get("netId").longValue();
    }

    static List<CatalogField> fields(Archetype archetype) {
        Stream<Section> groups = Stream.concat(archetype.groups().stream(), archetype.ownerGroups().stream())
                .map(Group::section);
        return Stream.concat(Stream.of(archetype.enter()), groups)
                .flatMap(section -> section.fields().stream())
                .toList();
    }

    static Map<String, Object> shown(List<CatalogField> fields, Map<String, Object> values) {
        Map<String, Object> shown = new LinkedHashMap<>();
        values.forEach((name, value) -> shown.put(
                name,
                Vectors.shown(
                        fields.stream()
                                .filter(field -> field.name().equals(name))
                                .findAny()
                                .orElseThrow(),
                        value)));
        return shown;
    }

    static List<Object> log(Tick frame) {
        List<Object> log = new ArrayList<>();
        log.add(Vectors.object(
                "call", "beginTick", "tick", frame.tick(), "flags", frame.flags(), "periodUs", frame.periodUs()));
        for (Tick.Block block : frame.blocks()) {
            if (block instanceof Tick.Entities entities) {
                logEntities(log, entities);
            } else if (block instanceof Tick.Self self && self.archetype() == null) {
                log.add(Vectors.object(
                        "call",
                        "self",
                        "archetype",
                        null,
                        "netId",
                        self.netId(),
                        "lastSeq",
                        self.lastSeq(),
                        "ownerMask",
                        self.ownerMask()));
            } else {
                throw Vectors.unhandled(block);
            }
        }
        log.add(Vectors.object("call", "endTick"));
        return log;
    }

    private static void logEntities(List<Object> log, Tick.Entities block) {
        Archetype archetype = block.archetype();
        log.add(Vectors.object("call", "beginEntities", "archetype", archetype.name()));
        for (Tick.Enter enter : block.enters()) {
            log.add(placed("enter", enter.netId(), archetype, enter.segment()));
            logFields(log, fields(archetype), enter.values());
        }
        block.moves().forEach(move -> log.add(placed("segment", move.netId(), archetype, move.segment())));
        for (Tick.State state : block.states()) {
            log.add(Vectors.object("call", "state", "netId", state.netId(), "groupMask", state.groupMask()));
            logFields(log, fields(archetype), state.values());
        }
        block.leaves().forEach(netId -> log.add(Vectors.object("call", "leave", "netId", netId)));
    }

    private static Object placed(String call, long netId, Archetype archetype, Segment read) {
        Segment segment = read == null ? new Segment(new double[0], new double[0], 0, 0) : read;
        boolean linear = read != null && archetype.position().vel() != null;
        Map<String, Object> entry =
                Vectors.object("call", call, "netId", netId, "t0", segment.t0(), "epoch", segment.epoch());
        entry.put("position", Vectors.flat(segment.position()));
        entry.put("velocity", linear ? Vectors.flat(segment.velocity()) : List.of());
        return entry;
    }

    static void logFields(List<Object> log, List<CatalogField> fields, Map<String, Object> values) {
        shown(fields, values).forEach((name, shown) -> {
            if (shown instanceof Map<?, ?> list) {
                log.add(Vectors.object(
                        "call", "list", "field", name, "count", list.get("count"), "values", list.get("values")));
            } else if (shown instanceof List) {
                log.add(Vectors.object("call", "number", "field", name, "values", shown));
            } else if (values.get(name) instanceof String) {
                log.add(Vectors.object("call", "text", "field", name, "utf8", shown));
            } else {
                log.add(Vectors.object("call", "bytes", "field", name, "bytes", shown));
            }
        });
    }
}
