package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.ProtocolException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a client needs to decode a game. A valid one comes from {@link CatalogBuilder} or {@link CatalogReader}, with
 * every list in its canonical order.
 */
public record Catalog(
        int minor,
        App app,
        Timing tick,
        Limits limits,
        List<String> sessionKinds,
        List<Archetype> archetypes,
        List<CatalogField.Enumeration> enums,
        List<EventType> events,
        List<CommandType> commands,
        List<Grid> grids,
        List<Metric> metrics) {
    public static final int MAJOR = 2;
    public static final int MINOR = 0;

    public record App(String name, int revision) {}

    /** The {@code sendHz} is Tickwire's own addition, and zero if every tick is sent. */
    public record Timing(int periodUs, int pingHz, int sendHz) {
        public Timing(int periodUs, int pingHz) {
            this(periodUs, pingHz, 0);
        }
    }

    public record Limits(int frameBytes, int clientMessageBytes, int resumeGraceMs) {}

    /** An event, command or metric. The lowest indices are kept for built-ins, so there are gaps. */
    public sealed interface Indexed {
        int idx();

        String name();
    }

    /**
     * A type of entity. A group's place in its list is its bit in a mask.
     *
     * @param enter the fields that are sent only on entering
     */
    public record Archetype(
            int idx,
            String name,
            @Nullable Position position,
            Section enter,
            List<Group> groups,
            List<Group> ownerGroups) {}

    /** Fields that are all sent when any of them changes. */
    public record Group(String name, Section section) {}

    public record EventType(int idx, String name, String scope, Section section) implements Indexed {}

    /** A command. Of a {@code latest} one, a tick gets only a session's newest; any other is queued. */
    public record CommandType(
            int idx, String name, boolean latest, @Nullable Rate rate, Section section) implements Indexed {}

    public record Rate(int perSec, int burst) {}

    /** Cells in which the entities of some archetypes, given by index, are counted. The name is Tickwire's own addition, and may be empty. */
    public record Grid(
            int idx, String name, List<Double> origin, double cell, List<Integer> dims, List<Integer> archetypes) {
        /** Adding zero makes the two zeros equal. */
        private static final Comparator<Double> BY_VALUE = Comparator.comparingDouble(real -> real + 0.0);

        static final Comparator<Grid> ORDER = Comparator.comparing(Grid::origin, elementwise(BY_VALUE))
                .thenComparingDouble(Grid::cell)
                .thenComparing(Grid::dims, elementwise(Integer::compare))
                .thenComparing(Grid::archetypes, elementwise(Integer::compare));

        public int cellCount() {
            int count = 1;
            for (int cells : dims) count *= cells;
            return count;
        }

        private static <T> Comparator<List<T>> elementwise(Comparator<T> elements) {
            return (a, b) -> {
                for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
                    int order = elements.compare(a.get(i), b.get(i));
                    if (order != 0) return order;
                }
                return Integer.compare(a.size(), b.size());
            };
        }
    }

    /** A figure in STATS: one value, or one for each label. */
    public record Metric(
            int idx,
            String name,
            String unit,
            CatalogCodec codec,
            boolean perSession,
            boolean counter,
            List<String> labels)
            implements Indexed {
        int valueCount() {
            return Math.max(1, labels.size());
        }
    }

    /** Returns the metrics as STATS holds them: the server's, then the session's. */
    List<Metric> metricsInWireOrder() {
        return metrics.stream().sorted(Comparator.comparing(Metric::perSession)).toList();
    }

    Archetype archetype(long idx) {
        if (idx >= archetypes.size()) throw lacks("archetype", idx);
        return archetypes.get((int) idx);
    }

    Grid grid(long idx) {
        if (idx >= grids.size()) throw lacks("grid", idx);
        return grids.get((int) idx);
    }

    EventType event(long idx) {
        return find(events, "event", idx);
    }

    CommandType command(long idx) {
        return find(commands, "command", idx);
    }

    /** The only built-in event or command has index 0, and the game's own end the list without a gap. */
    private static <T extends Indexed> T find(List<T> entries, String what, long idx) {
        int last = entries.size() - 1;
        long place = idx == 0 || last < 0 ? 0 : last - (entries.get(last).idx() - idx);
        if (place < 0 || place > last || entries.get((int) place).idx() != idx) throw lacks(what, idx);
        return entries.get((int) place);
    }

    private static ProtocolException lacks(String what, long idx) {
        return ProtocolException.malformed("the catalog has no %s %d".formatted(what, idx));
    }
}
