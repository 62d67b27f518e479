package dev.tickwire.internal.cli;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.CanonicalJson;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogMirror;
import dev.tickwire.internal.wire.catalog.CatalogReader;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Section;
import dev.tickwire.internal.wire.catalog.Tick;
import dev.tickwire.internal.wire.catalog.Track;
import dev.tickwire.internal.wire.packed.MirrorJson;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows a recording of the catalog wire. Its WELCOME may be left out, since the catalog comes from a file. */
final class CatalogDecoder implements Decode.Decoder {
    /** Enough for any codec, and too few to show the errors of arithmetic. */
    private static final MathContext POSITION_DIGITS = new MathContext(13);

    private final Object source;
    private final byte[] json;
    private final Catalog catalog;
    private final CatalogMirror mirror;
    private boolean started;

    /** The source is the catalog's file or URL, for an error to name. */
    CatalogDecoder(byte[] json, Object source) {
        this.source = source;
        this.json = json;
        catalog = CatalogReader.read(json);
        mirror = new CatalogMirror(catalog);
    }

    static CatalogDecoder read(Path file) {
        try {
            return new CatalogDecoder(SchemaFile.bytes(file, "catalog"), file);
        } catch (ProtocolException e) {
            throw Failure.at(file, e.reason());
        }
    }

    @Override
    public @Nullable JsonNode apply(byte[] bytes) {
        boolean greets = !started && bytes[0] == Message.Welcome.TYPE;
        started = true;
        Message message = greets ? MessageReader.greeting(bytes) : MessageReader.fromServer(catalog, bytes);
        if (message instanceof Message.Welcome welcome && !isForThisCatalog(welcome)) {
            throw ProtocolException.malformed(
                    "not a welcome for %s: its catalog has the hash %016x".formatted(source, welcome.catalogHash()));
        }
        return message instanceof Tick frame ? show(frame) : null;
    }

    /** An editor may have changed the file's spacing or the order of its keys, and with them its hash. */
    private boolean isForThisCatalog(Message.Welcome welcome) {
        if (welcome.catalogJson().length > 0)
            return CatalogReader.read(welcome.catalogJson()).equals(catalog);
        return Stream.of(json, CanonicalJson.respell(json), CatalogWriter.write(catalog))
                .anyMatch(spelling -> CanonicalJson.hash(spelling) == welcome.catalogHash());
    }

    private JsonNode show(Tick frame) {
        ObjectNode line = JsonMapper.shared().createObjectNode().put("tick", frame.tick());
        ArrayNode objects = line.putArray("objects");
        ArrayNode events = line.putArray("events");
        mirror.apply(frame, new CatalogMirror.Listener() {
            @Override
            public void event(Tick.Event event) {
                ObjectNode node = events.addObject().put("type", event.type().name());
                CatalogFields.print(List.of(event.type().section()), event.values(), frame.tick(), node);
            }
        });
        mirror.entities().values().forEach(entity -> show(entity, objects.addObject()));
        return line;
    }

    private void show(CatalogMirror.Held entity, ObjectNode node) {
        Map<String, Object> fields = new LinkedHashMap<>(entity.values());
        Tick.Self self = mirror.self();
        if (self != null && self.netId() == entity.netId() && entity.archetype().equals(self.archetype())) {
            fields.putAll(self.values());
        }
        node.put("type", entity.archetype().name()).put("netId", entity.netId());
        CatalogFields.print(sections(entity.archetype()), fields, mirror.tick(), node);
        Track track = entity.track();
        if (track == null) return;
        double[] position = new double[track.newest().position().length];
        track.sample(mirror.tick(), 0, position, new double[position.length]);
        node.set(
                "position",
                MirrorJson.value(
                        DoubleStream.of(position).mapToObj(CatalogDecoder::tidy).toList()));
    }

    private static List<Section> sections(Catalog.Archetype archetype) {
        Stream<Catalog.Group> groups = Stream.concat(archetype.groups().stream(), archetype.ownerGroups().stream());
        return Stream.concat(Stream.of(archetype.enter()), groups.map(Catalog.Group::section))
                .toList();
    }

    private static double tidy(double coordinate) {
        return Double.isFinite(coordinate) ? new BigDecimal(coordinate, POSITION_DIGITS).doubleValue() : coordinate;
    }
}
