package dev.tickwire.internal.wire.catalog;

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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes the canonical catalog: the same declarations give the same one, in whatever order they come. */
public final class CatalogBuilder {
    private final Catalog.App app;
    private final Catalog.Timing tick;
    private final Catalog.Limits limits;
    private final List<String> sessionKinds = new ArrayList<>();
    private final Set<CatalogField.Enumeration> enums = new HashSet<>();
    private final List<Named<Archetype>> archetypes = new ArrayList<>();
    private final List<Named<EventType>> events = new ArrayList<>();
    private final List<Named<CommandType>> commands = new ArrayList<>();
    private final List<Named<Metric>> metrics = new ArrayList<>();
    private final List<CommandType> builtInCommands = new ArrayList<>();
    private final List<Metric> builtInMetrics = new ArrayList<>();

    /** Each makes a grid from the archetypes' names in their final order. */
    private final List<Function<List<String>, Grid>> grids = new ArrayList<>();

    /** A declaration that waits for its index. */
    private record Named<T>(String name, IntFunction<T> at) {}

    public CatalogBuilder(Catalog.App app, Catalog.Timing tick, Catalog.Limits limits) {
        this.app = app;
        this.tick = tick;
        this.limits = limits;
    }

    public CatalogBuilder sessionKind(String kind) {
        sessionKinds.add(kind);
        return this;
    }

    /** Declares an archetype, with its fields by the name of their group. An enum is declared by a field that has it. */
    public CatalogBuilder archetype(
            String name,
            @Nullable Position position,
            List<CatalogField> onEnter,
            Map<String, List<CatalogField>> groups,
            Map<String, List<CatalogField>> ownerGroups) {
        Section enter = section(onEnter);
        List<Group> shared = groups(groups);
        List<Group> owned = groups(ownerGroups);
        archetypes.add(new Named<>(name, idx -> new Archetype(idx, name, position, enter, shared, owned)));
        return this;
    }

    /** Declares an event, and with it {@link BuiltIns#EVENTS_LOST}. */
    public CatalogBuilder event(String name, String scope, List<CatalogField> fields) {
        Section section = section(fields);
        events.add(new Named<>(name, idx -> new EventType(idx, name, scope, section)));
        return this;
    }

    public CatalogBuilder command(String name, boolean latest, Catalog.@Nullable Rate rate, List<CatalogField> fields) {
        Section section = section(fields);
        commands.add(new Named<>(name, idx -> new CommandType(idx, name, latest, rate, section)));
        return this;
    }

    /** Lets a client name the area that it wants to see, by corners in a {@code pos2} or {@code pos3} codec. */
    public CatalogBuilder clientRegion(CatalogCodec vertex) {
        builtInCommands.add(BuiltIns.clientRegion(vertex));
        return this;
    }

    public CatalogBuilder grid(
            String gridName, List<Double> origin, double cell, List<Integer> dims, List<String> counted) {
        grids.add(names -> new Grid(
                0,
                gridName,
                origin,
                cell,
                dims,
                counted.stream().map(name -> indexOf(name, names)).toList()));
        return this;
    }

    public CatalogBuilder metric(
            String name, String unit, CatalogCodec codec, boolean perSession, boolean counter, List<String> labels) {
        metrics.add(new Named<>(name, idx -> new Metric(idx, name, unit, codec, perSession, counter, labels)));
        return this;
    }

    /** Lists a built-in metric by its full name. Only {@link BuiltIns#SYSTEM_MEAN} is given labels. */
    public CatalogBuilder builtInMetric(String name, List<String> labels) {
        builtInMetrics.add(BuiltIns.metric(name, labels)
                .orElseThrow(() -> new IllegalArgumentException(name + " is not a built-in metric")));
        return this;
    }

    /**
     * Sorts and numbers the declarations, and checks the result just as a client will.
     *
     * @throws IllegalArgumentException naming the place and the cause of the first fault
     */
    public Catalog build() {
        List<Archetype> numbered = numbered(List.of(), archetypes, 0);
        List<String> names = numbered.stream().map(Archetype::name).toList();
        Catalog catalog = new Catalog(
                Catalog.MINOR,
                app,
                tick,
                limits,
                sessionKinds.stream().sorted().toList(),
                numbered,
                sortedEnums(),
                numbered(
                        events.isEmpty() ? List.of() : List.of(BuiltIns.EVENTS_LOST),
                        events,
                        BuiltIns.FIRST_OWN_MESSAGE),
                numbered(builtInCommands, commands, BuiltIns.FIRST_OWN_MESSAGE),
                numberedGrids(names),
                numbered(sortedBuiltInMetrics(names), metrics, BuiltIns.FIRST_OWN_METRIC));
        try {
            CatalogReader.read(CatalogWriter.write(catalog));
        } catch (ProtocolException e) {
            throw new IllegalArgumentException(e.reason(), e);
        }
        return catalog;
    }

    private Section section(List<CatalogField> fields) {
        for (CatalogField field : fields) {
            if (field.enumeration() != null) enums.add(field.enumeration());
            Hints.Items items = field.hints().items();
            if (items != null) section(items.section().fields());
        }
        return Section.of(fields);
    }

    private List<Group> groups(Map<String, List<CatalogField>> fieldsByGroup) {
        return fieldsByGroup.entrySet().stream()
                .map(group -> new Group(group.getKey(), section(group.getValue())))
                .sorted(Comparator.comparing(Group::name))
                .toList();
    }

    private List<CatalogField.Enumeration> sortedEnums() {
        Map<String, CatalogField.Enumeration> byName = new TreeMap<>();
        for (CatalogField.Enumeration names : enums) {
            if (byName.put(names.name(), names) != null) {
                throw new IllegalArgumentException("two different enums are named " + names.name());
            }
        }
        return List.copyOf(byName.values());
    }

    private List<Metric> sortedBuiltInMetrics(List<String> archetypeNames) {
        return builtInMetrics.stream()
                .map(metric -> metric.name().equals(BuiltIns.ARCHETYPE_ENTITIES)
                        ? BuiltIns.metric(metric.name(), archetypeNames).orElseThrow()
                        : metric)
                .sorted(Comparator.comparingInt(Metric::idx))
                .toList();
    }

    private List<Grid> numberedGrids(List<String> archetypeNames) {
        List<Grid> all = new ArrayList<>();
        for (Grid grid : grids.stream()
                .map(make -> make.apply(archetypeNames))
                .sorted(Grid.ORDER)
                .toList()) {
            all.add(new Grid(all.size(), grid.name(), grid.origin(), grid.cell(), grid.dims(), grid.archetypes()));
        }
        return List.copyOf(all);
    }

    private static int indexOf(String archetype, List<String> names) {
        if (!names.contains(archetype)) {
            throw new IllegalArgumentException("a grid counts %s, which is not an archetype".formatted(archetype));
        }
        return names.indexOf(archetype);
    }

    private static <T> List<T> numbered(List<T> builtIns, List<Named<T>> own, int firstIdx) {
        List<T> all = new ArrayList<>(builtIns);
        int idx = firstIdx;
        for (Named<T> entry :
                own.stream().sorted(Comparator.comparing(Named::name)).toList()) {
            all.add(entry.at().apply(idx++));
        }
        return List.copyOf(all);
    }
}
