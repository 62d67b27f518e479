package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.CommandType;
import dev.tickwire.internal.wire.catalog.Catalog.EventType;
import dev.tickwire.internal.wire.catalog.Catalog.Grid;
import dev.tickwire.internal.wire.catalog.Catalog.Group;
import dev.tickwire.internal.wire.catalog.Catalog.Metric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Reads a catalog and checks all of it. It passes over keys that it doesn't know, and never repairs an order. */
public final class CatalogReader {
    private static final int ANY = Integer.MAX_VALUE;
    private static final int MAX_ARCHETYPES = 255;
    private static final int MAX_GROUPS = 8;
    private static final int MAX_MESSAGE_IDX = 0xffff;
    private static final int MAX_CELLS = 1 << 24;

    private final FieldReader fields;

    private CatalogReader(FieldReader fields) {
        this.fields = fields;
    }

    /**
     * Reads a whole catalog.
     *
     * @throws ProtocolException with code 1007, naming the place and the cause
     */
    public static Catalog read(byte[] json) {
        JsonPlace root = new JsonPlace(CanonicalJson.parse(json), "catalog");
        root.get("protocol").get("major").integer(Catalog.MAJOR, Catalog.MAJOR);
        JsonPlace app = root.get("app");
        JsonPlace tick = root.get("tick");
        Catalog.Limits limits = limits(root.get("limits"));
        Map<String, CatalogField.Enumeration> enums = enums(root.get("enums"));
        CatalogReader reader = new CatalogReader(new FieldReader(limits.frameBytes(), enums));
        List<Archetype> archetypes = reader.archetypes(root.get("archetypes"));
        List<String> names = archetypes.stream().map(Archetype::name).toList();
        return new Catalog(
                root.get("protocol").get("minor").integer(0, ANY),
                new Catalog.App(app.get("name").name(), app.get("revision").integer(Integer.MIN_VALUE, ANY)),
                new Catalog.Timing(
                        tick.get("periodUs").positive(),
                        tick.get("pingHz").positive(),
                        tick.hint("sendHz").isSet() ? tick.hint("sendHz").positive() : 0),
                limits,
                sessionKinds(root.get("sessionKinds")),
                archetypes,
                List.copyOf(enums.values()),
                indexed(root.get("events"), BuiltIns.FIRST_OWN_MESSAGE, reader::event),
                indexed(root.get("commands"), BuiltIns.FIRST_OWN_MESSAGE, reader::command),
                grids(root.get("grids"), archetypes.size()),
                indexed(
                        root.get("metrics"),
                        BuiltIns.FIRST_OWN_METRIC,
                        (place, idx) -> reader.metric(place, idx, names)));
    }

    private static Catalog.Limits limits(JsonPlace place) {
        return new Catalog.Limits(
                place.get("frameBytes").positive(),
                place.get("clientMessageBytes").positive(),
                place.get("resumeGraceMs").integer(0, ANY));
    }

    private static List<String> sessionKinds(JsonPlace array) {
        for (JsonPlace kind : array.items()) {
            kind.require(kind.text().getBytes(UTF_8).length <= Message.Hello.MAX_KIND_BYTES, "at most 32 bytes");
        }
        return array.sortedNames(0, ANY);
    }

    private static Map<String, CatalogField.Enumeration> enums(JsonPlace place) {
        place.require(place.node().isObject(), "an object");
        Map<String, CatalogField.Enumeration> enums = new TreeMap<>();
        for (String name : place.node().propertyNames()) {
            if (name.isEmpty()) throw place.fault("has an enum whose name is empty");
            enums.put(name, new CatalogField.Enumeration(name, place.get(name).names(1, ANY)));
        }
        return enums;
    }

    private List<Archetype> archetypes(JsonPlace array) {
        List<Archetype> archetypes = new ArrayList<>();
        for (JsonPlace place : array.items(0, MAX_ARCHETYPES)) archetypes.add(archetype(place, archetypes.size()));
        array.requireOrder(archetypes, Comparator.comparing(Archetype::name), "by name");
        return List.copyOf(archetypes);
    }

    private Archetype archetype(JsonPlace place, int idx) {
        Set<String> taken = new HashSet<>();
        List<String> groups = place.get("groups").sortedNames(0, MAX_GROUPS);
        List<Section> sections = fields.archetypeSections(place.get("fields"), groups, false, taken);
        return new Archetype(
                place.get("idx").integer(idx, idx),
                place.get("name").name(),
                place.get("position").isSet() ? fields.position(place.get("position")) : null,
                sections.get(0),
                groups(groups, sections),
                place.get("owner").isSet() ? ownerGroups(place.get("owner"), taken) : List.of());
    }

    private List<Group> ownerGroups(JsonPlace owner, Set<String> taken) {
        List<String> groups = owner.get("groups").sortedNames(1, MAX_GROUPS);
        return groups(groups, fields.archetypeSections(owner.get("fields"), groups, true, taken));
    }

    private static List<Group> groups(List<String> names, List<Section> enterThenGroups) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Group(names.get(i), enterThenGroups.get(i + 1)))
                .toList();
    }

    /** Reads built-ins and then the game's own entries. Each is told the index that it must have if it is the game's. */
    private static <T extends Catalog.Indexed> List<T> indexed(
            JsonPlace array, int firstOwnIdx, BiFunction<JsonPlace, Integer, T> read) {
        List<T> entries = new ArrayList<>();
        int ownIdx = firstOwnIdx;
        for (JsonPlace place : array.items()) {
            T entry = read.apply(place, ownIdx);
            place.get("idx").integer(entry.idx(), entry.idx());
            if (entry.idx() == ownIdx) ownIdx++;
            entries.add(entry);
        }
        array.requireOrder(
                entries,
                Comparator.<T>comparingInt(entry -> Math.min(entry.idx(), firstOwnIdx))
                        .thenComparing(entry -> entry.name()),
                "built-ins by idx, then the rest by name");
        return List.copyOf(entries);
    }

    private EventType event(JsonPlace place, int ownIdx) {
        String name = place.get("name").name();
        boolean builtIn = name.equals(BuiltIns.EVENTS_LOST.name());
        place.get("idx").integer(0, MAX_MESSAGE_IDX);
        EventType event = new EventType(
                builtIn ? 0 : ownIdx, name, place.get("scope").name(), fields.messageSection(place.get("fields")));
        if (builtIn && !event.equals(BuiltIns.EVENTS_LOST)) throw misshapen(place);
        return event;
    }

    private CommandType command(JsonPlace place, int ownIdx) {
        String name = place.get("name").name();
        if (name.equals(BuiltIns.RESERVED_COMMAND)) throw place.fault("has a name that the protocol reserves");
        boolean builtIn = name.equals(BuiltIns.CLIENT_REGION);
        place.get("idx").integer(0, MAX_MESSAGE_IDX);
        JsonPlace rate = place.get("rate");
        CommandType command = new CommandType(
                builtIn ? 0 : ownIdx,
                name,
                place.get("delivery").isRatherThan("latest", "queued"),
                rate.isSet()
                        ? new Catalog.Rate(
                                rate.get("perSec").positive(), rate.get("burst").positive())
                        : null,
                fields.messageSection(place.get("fields")));
        if (builtIn && !BuiltIns.isClientRegion(command)) throw misshapen(place);
        return command;
    }

    private Metric metric(JsonPlace place, int ownIdx, List<String> archetypeNames) {
        String name = place.get("name").name();
        List<String> labels = place.get("labels").isSet() ? place.get("labels").names(1, ANY) : List.of();
        Optional<Metric> builtIn = BuiltIns.metric(name, labels);
        Metric metric = new Metric(
                builtIn.map(Metric::idx).orElse(ownIdx),
                name,
                place.get("unit").text(),
                fields.metricCodec(place.get("codec")),
                place.get("scope").isSetTo("session"),
                place.get("kind").isSetTo("counter"),
                labels);
        if (!name.startsWith(BuiltIns.METRIC_PREFIX)) return metric;
        if (builtIn.isEmpty()) throw place.fault("is not a built-in, so its name can't start with typhon.");
        boolean rightLabels = switch (name) {
            case BuiltIns.SYSTEM_MEAN -> !labels.isEmpty();
            case BuiltIns.ARCHETYPE_ENTITIES -> !labels.isEmpty() && labels.equals(archetypeNames);
            default -> labels.isEmpty();
        };
        if (!rightLabels || !metric.equals(builtIn.get())) throw misshapen(place);
        return metric;
    }

    private static ProtocolException misshapen(JsonPlace place) {
        return place.fault("has the name of a built-in, but not its shape");
    }

    private static List<Grid> grids(JsonPlace array, int archetypeCount) {
        List<Grid> grids = new ArrayList<>();
        for (JsonPlace place : array.items()) grids.add(grid(place, grids.size(), archetypeCount));
        array.requireOrder(grids, Grid.ORDER, "by origin, cell, dims and archetypes");
        return List.copyOf(grids);
    }

    private static Grid grid(JsonPlace place, int idx, int archetypeCount) {
        List<Integer> dims =
                place.get("dims").items(2, 3).stream().map(JsonPlace::positive).toList();
        double cells = dims.stream().mapToDouble(count -> count).reduce(1, (a, b) -> a * b);
        place.get("dims").require(cells <= MAX_CELLS, "at most " + MAX_CELLS + " cells in all");
        Set<Integer> counted = new LinkedHashSet<>();
        for (JsonPlace item : place.get("archetypes").items()) {
            int archetype = item.integer(0, ANY);
            item.require(
                    archetype < archetypeCount && counted.add(archetype), "the idx of an archetype not yet listed");
        }
        return new Grid(
                place.get("idx").integer(idx, idx),
                place.hint("name").isSet() ? place.hint("name").name() : "",
                place.get("origin").reals(dims.size()),
                place.get("cell").positiveReal(),
                dims,
                List.copyOf(counted));
    }
}
