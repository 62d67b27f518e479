package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import dev.tickwire.internal.wire.catalog.Catalog.EventType;
import dev.tickwire.internal.wire.catalog.Catalog.Grid;
import dev.tickwire.internal.wire.catalog.Catalog.Group;
import dev.tickwire.internal.wire.catalog.Catalog.Metric;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a catalog's exact bytes. The order of the keys here is part of the protocol. */
public final class CatalogWriter {
    private CatalogWriter() {}

    public static byte[] write(Catalog catalog) {
        ObjectNode root = JsonMapper.shared().createObjectNode();
        root.putObject("protocol").put("major", Catalog.MAJOR).put("minor", catalog.minor());
        root.putObject("app")
                .put("name", catalog.app().name())
                .put("revision", catalog.app().revision());
        timing(root.putObject("tick"), catalog.tick());
        root.putObject("limits")
                .put("frameBytes", catalog.limits().frameBytes())
                .put("clientMessageBytes", catalog.limits().clientMessageBytes())
                .put("resumeGraceMs", catalog.limits().resumeGraceMs());
        array(root, "sessionKinds", catalog.sessionKinds());
        objects(root, "archetypes", catalog.archetypes(), CatalogWriter::archetype);
        ObjectNode enums = root.putObject("enums");
        catalog.enums().forEach(names -> array(enums, names.name(), names.values()));
        objects(root, "events", catalog.events(), CatalogWriter::event);
        objects(root, "commands", catalog.commands(), CatalogWriter::command);
        objects(root, "grids", catalog.grids(), CatalogWriter::grid);
        objects(root, "metrics", catalog.metrics(), CatalogWriter::metric);
        return CanonicalJson.write(root);
    }

    private static void timing(ObjectNode node, Catalog.Timing timing) {
        node.put("periodUs", timing.periodUs()).put("pingHz", timing.pingHz());
        if (timing.sendHz() != 0) node.putObject(Hints.KEY).put("sendHz", timing.sendHz());
    }

    private static void archetype(ObjectNode node, Archetype archetype) {
        node.put("idx", archetype.idx()).put("name", archetype.name());
        array(node, "groups", archetype.groups().stream().map(Group::name).toList());
        if (archetype.position() != null) position(node.putObject("position"), archetype.position());
        ArrayNode fields = node.putArray("fields");
        fields(fields, archetype.enter(), field -> field.put("onEnter", true));
        groupFields(fields, archetype.groups());
        if (archetype.ownerGroups().isEmpty()) return;
        ObjectNode owner = node.putObject("owner");
        array(owner, "groups", archetype.ownerGroups().stream().map(Group::name).toList());
        groupFields(owner.putArray("fields"), archetype.ownerGroups());
    }

    private static void position(ObjectNode node, Position position) {
        node.put("kind", position.moves() ? "motion" : "static");
        if (position.moves()) node.put("model", position.vel() == null ? "none" : "linear");
        codec(node.putObject("pos"), position.pos());
        if (position.vel() != null) codec(node.putObject("vel"), position.vel());
        if (position.equals(new Position(position.moves(), position.pos(), position.vel()))) return;
        objects(node.putObject(Hints.KEY), "axes", position.names(), (item, axis) -> {
            item.put("name", axis.name());
            if (axis.whole()) item.put("whole", true);
        });
    }

    private static void event(ObjectNode node, EventType event) {
        node.put("idx", event.idx()).put("name", event.name()).put("scope", event.scope());
        fields(node.putArray("fields"), event.section(), field -> {});
    }

    private static void command(ObjectNode node, CommandType command) {
        node.put("idx", command.idx()).put("name", command.name());
        node.put("delivery", command.latest() ? "latest" : "queued");
        Catalog.Rate rate = command.rate();
        if (rate != null) node.putObject("rate").put("perSec", rate.perSec()).put("burst", rate.burst());
        fields(node.putArray("fields"), command.section(), field -> {});
    }

    private static void grid(ObjectNode node, Grid grid) {
        array(node.put("idx", grid.idx()), "origin", grid.origin());
        array(node.put("cell", grid.cell()), "dims", grid.dims());
        array(node, "archetypes", grid.archetypes());
        if (!grid.name().isEmpty()) node.putObject(Hints.KEY).put("name", grid.name());
    }

    private static void metric(ObjectNode node, Metric metric) {
        node.put("idx", metric.idx()).put("name", metric.name()).put("unit", metric.unit());
        codec(node.putObject("codec"), metric.codec());
        if (metric.perSession()) node.put("scope", "session");
        if (metric.counter()) node.put("kind", "counter");
        if (!metric.labels().isEmpty()) array(node, "labels", metric.labels());
    }

    private static void groupFields(ArrayNode into, List<Group> groups) {
        for (Group group : groups) fields(into, group.section(), field -> field.put("group", group.name()));
    }

    private static void fields(ArrayNode into, Section section, Consumer<ObjectNode> nameSection) {
        for (CatalogField field : section.fields()) {
            ObjectNode node = into.addObject().put("name", field.name());
            codec(node.putObject("codec"), field.codec());
            nameSection.accept(node);
            if (field.enumeration() != null)
                node.put("enum", field.enumeration().name());
            if (field.smoothing() != null) node.put("smoothing", field.smoothing());
            if (!field.hints().equals(Hints.NONE)) hints(node.putObject(Hints.KEY), field.hints());
        }
    }

    private static void hints(ObjectNode node, Hints hints) {
        Hints.Bounds bounds = hints.bounds();
        if (bounds != null) {
            node.put("min", bounds.min()).put("max", bounds.max());
            unlessZero(node, "decimals", bounds.decimals());
        }
        if (hints.tick()) node.put("tick", true);
        if (hints.holds() != Holds.ITEMS) node.put(Holds.JSON_KEY, hints.holds().word());
        Hints.Items items = hints.items();
        if (items != null)
            fields(node.put("maxCount", items.maxCount()).putArray("items"), items.section(), field -> {});
    }

    private static void codec(ObjectNode node, CatalogCodec codec) {
        node.put("t", codec.tag());
        unlessZero(node, "bits", codec.bits());
        if (!codec.min().isEmpty()) array(node, "min", codec.min());
        if (!codec.max().isEmpty()) array(node, "max", codec.max());
        if (codec.scale() != 0) node.put("scale", codec.scale());
        unlessZero(node, "quantaDiv", codec.quantaDiv());
        unlessZero(node, "n", codec.n());
        unlessZero(node, "maxBytes", codec.maxBytes());
        if (codec.of() != null) codec(node.putObject("of"), codec.of());
        unlessZero(node, "minCount", codec.minCount());
        unlessZero(node, "maxCount", codec.maxCount());
        unlessZero(node, "fixedBytes", codec.fixedBytes());
    }

    private static void unlessZero(ObjectNode node, String key, int value) {
        if (value != 0) node.put(key, value);
    }

    private static void array(ObjectNode node, String key, List<?> items) {
        node.set(key, JsonMapper.shared().valueToTree(items));
    }

    private static <T> void objects(ObjectNode node, String key, List<T> items, BiConsumer<ObjectNode, T> write) {
        ArrayNode array = node.putArray(key);
        items.forEach(item -> write.accept(array.addObject(), item));
    }
}
