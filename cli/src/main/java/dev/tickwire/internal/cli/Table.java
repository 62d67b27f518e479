package dev.tickwire.internal.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows of text in columns. A heading that starts with {@code >} has its column set to the right. */
final class Table {
    private final List<Boolean> toTheRight;
    private final List<List<String>> rows = new ArrayList<>();

    Table(String... headings) {
        toTheRight = Stream.of(headings).map(heading -> heading.startsWith(">")).toList();
        add(Stream.of(headings).map(heading -> heading.replaceFirst("^>", "")).toArray(String[]::new));
    }

    /** Cells past the last column are left out. */
    void add(String... cells) {
        rows.add(Stream.of(cells).limit(toTheRight.size()).map(Terminal::line).toList());
    }

    /** Prints a blank line and then the table, unless it has only its headings. */
    void print(PrintWriter out) {
        if (rows.size() == 1) return;
        int[] widths = new int[toTheRight.size()];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        out.println();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                String gap = " ".repeat(widths[column] - cell.length());
                line.append(toTheRight.get(column) ? gap + cell : cell + gap).append("  ");
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
