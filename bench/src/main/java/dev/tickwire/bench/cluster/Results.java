package dev.tickwire.bench.cluster;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Each window's figures, and their medians over the rounds. */
final class Results {
    record Row(JoinKind kind, int nodes, int instances) {}

    private final Map<Row, List<Map<Figure, Double>>> windows = new TreeMap<>(
            Comparator.comparing(Row::kind).thenComparing(Row::nodes).thenComparing(Row::instances));
    private final Set<String> faults = new LinkedHashSet<>();
    private final String redisVersion;

    Results(String redisVersion) {
        this.redisVersion = redisVersion;
    }

    void add(Row row, Map<Figure, Double> window) {
        windows.computeIfAbsent(row, first -> new ArrayList<>()).add(window);
    }

    void fault(Row row, String what) {
        faults.add("Joins to %s, among %d instances on %s: %s"
                .formatted(row.kind.label, row.instances, systemOf(row), what));
    }

    List<String> faults() {
        return List.copyOf(faults);
    }

    List<String> toMarkdown() {
        List<String> headings = Stream.concat(
                        Stream.of("Join", "On", "Instances"),
                        Stream.of(Figure.values()).map(figure -> figure.heading))
                .toList();
        List<String> lines = new ArrayList<>(List.of(line(headings.stream()), "|" + "---|".repeat(headings.size())));
        for (Row row : windows.keySet()) {
            lines.add(line(Stream.concat(
                    Stream.of(row.kind.label, systemOf(row), String.format(Locale.ROOT, "%,d", row.instances)),
                    Stream.of(Figure.values()).map(figure -> cell(row, figure)))));
        }
        return lines;
    }

    String toJson() {
        ObjectNode json = JsonMapper.shared().createObjectNode();
        ArrayNode rows = json.putArray("rows");
        for (Row row : windows.keySet()) {
            ObjectNode item = rows.addObject()
                    .put("join", row.kind.name().toLowerCase(Locale.ROOT))
                    .put("nodes", row.nodes)
                    .put("instances", row.instances);
            for (Figure figure : Figure.values()) item.put(figure.key, Math.round(median(row, figure) * 1000) / 1000.0);
        }
        return json.put("runtime", "Java " + System.getProperty("java.version"))
                .put("redis", redisVersion)
                .put("valid", faults.isEmpty())
                .toString();
    }

    private String cell(Row row, Figure figure) {
        return figure.isClustersOwn && row.nodes == 1
                ? "–"
                : String.format(Locale.ROOT, figure.format, median(row, figure));
    }

    private double median(Row row, Figure figure) {
        double[] sorted = requireNonNull(windows.get(row)).stream()
                .mapToDouble(window -> requireNonNull(window.get(figure)))
                .sorted()
                .toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static String systemOf(Row row) {
        return row.nodes == 1 ? "one server" : row.nodes + " nodes";
    }

    private static String line(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |"));
    }
}
