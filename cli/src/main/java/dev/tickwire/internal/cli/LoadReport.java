package dev.tickwire.internal.cli;

import java.io.PrintWriter;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Prints a load test's report for a person, from the JSON that a program would get. */
record LoadReport(JsonNode report, PrintWriter out) {
    private static final int MAX_CAUSES = 12;

    /** Past this, the bots' own delays are a large part of any time that they measure. */
    private static final double LATE_MILLIS = 50;

    void print() {
        JsonNode bots = report.path("bots");
        long updates = report.path("updates").asLong();
        JsonNode bytes = report.path("bytes");
        out.printf(
                "%s on the %s wire, for %s s%s%n%n",
                report.path("url").asString(),
                report.path("wire").asString(),
                Units.tenths(report.path("seconds").asDouble()),
                report.path("complete").asBoolean() ? "" : " (cut short)");
        out.printf(
                "Bots      %s of %s joined, in %s, and %s stayed to the end%n",
                whole(bots, "joined"),
                whole(bots, "started"),
                Units.count(report.path("instances").asLong(), "instance"),
                whole(bots, "stayed"));
        if (updates > 0) {
            out.printf(
                    "Received  %s, in %s of %s on average%n",
                    traffic(bytes, "received"),
                    Units.count(updates, "update"),
                    Units.bytes(bytes.path("received").asDouble() / (double) updates));
            out.printf("Sent      %s%n", traffic(bytes, "sent"));
        }
        printTimes();
        printCommands();
        printCauses(report.path("refusals"), "Refusals", "command", "Command");
        printCauses(report.path("closes"), "Closes", "while", "While");
        if (report.at("/millis/late/p99").asDouble(0) > LATE_MILLIS) {
            out.printf(
                    "%nThe bots ran late, so some of these times are their own. Give them more CPU, or run fewer.%n");
        }
    }

    private void printTimes() {
        Table table = new Table("Milliseconds", ">Count", ">p50", ">p90", ">p99", ">Max");
        addTimes(table, "join", "join");
        addTimes(table, "ack", "command to ack");
        addTimes(table, "gap", "between updates");
        addTimes(table, "late", "bots' own delay");
        table.print(out);
    }

    private void addTimes(Table table, String key, String label) {
        JsonNode times = report.path("millis").path(key);
        if (!times.has("max")) return;
        Stream<String> figures = Stream.of("p50", "p90", "p99", "max")
                .map(name -> Units.tenths(times.path(name).asDouble()));
        table.add(
                Stream.concat(Stream.of(label, whole(times, "count")), figures).toArray(String[]::new));
    }

    private void printCommands() {
        if (report.at("/bots/joined").asInt() == 0) return;
        Table table = new Table("Command", ">A second", ">Sent", ">Applied", ">Refused", ">Unanswered");
        for (JsonNode row : report.path("commands")) {
            table.add(
                    row.path("name").asString(),
                    Units.plain(row.path("perBotSecond").asDouble()),
                    whole(row, "sent"),
                    whole(row, "applied"),
                    whole(row, "refused"),
                    whole(row, "unanswered"));
        }
        table.print(out);
    }

    private void printCauses(JsonNode rows, String title, String subject, String subjectHeading) {
        Table table = new Table(">" + title, subjectHeading, ">Code", "Reason");
        rows.valueStream()
                .limit(MAX_CAUSES)
                .forEach(row -> table.add(
                        whole(row, "count"),
                        row.path(subject).asString(),
                        row.path("code").asInt() == 0 ? "-" : row.path("code").asString(),
                        row.path("reason").asString()));
        long rest = rows.valueStream()
                .skip(MAX_CAUSES)
                .mapToLong(row -> row.path("count").asLong())
                .sum();
        if (rest > 0) table.add(Units.grouped((double) rest), "", "", "for other reasons, which --json lists");
        table.print(out);
    }

    private static String traffic(JsonNode bytes, String way) {
        return "%s (%s/s for each bot)"
                .formatted(
                        Units.bytes(bytes.path(way).asDouble()),
                        Units.bytes(bytes.path(way + "PerBotSecond").asDouble()));
    }

    private static String whole(JsonNode node, String key) {
        return Units.grouped(node.path(key).asDouble());
    }
}
