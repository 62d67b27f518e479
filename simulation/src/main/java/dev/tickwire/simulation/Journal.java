package dev.tickwire.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;

/** Counts what happens in any number of runs, and keeps a checksum of every byte that crosses a cable. */
@SuppressWarnings("EnumOrdinal") // Every object of every frame is counted, and the ordinals never leave this class.
final class Journal {
    private final long[] deeds = new long[Deed.values().length];
    private final long[][] cases = new long[Case.values().length][Dialect.values().length];
    private final long[][] mishaps = new long[Mishap.values().length][Dialect.values().length];
    private final CRC32C checksum = new CRC32C();
    private long bytes;

    void count(Deed deed) {
        deeds[deed.ordinal()]++;
    }

    void count(Case what, Dialect dialect) {
        cases[what.ordinal()][dialect.ordinal()]++;
    }

    void count(Mishap mishap, Dialect dialect) {
        mishaps[mishap.ordinal()][dialect.ordinal()]++;
    }

    void absorb(byte[] message) {
        checksum.update(message);
        bytes += message.length;
    }

    long total(Case what) {
        return LongStream.of(cases[what.ordinal()]).sum();
    }

    /** Two runs that send the same bytes in the same order have the same one. */
    String fingerprint() {
        return String.format(Locale.ROOT, "%,d bytes with the checksum %08x", bytes, checksum.getValue());
    }

    /** Names what has never happened. */
    List<String> unseen() {
        List<String> unseen = new ArrayList<>();
        for (Deed deed : Deed.values()) {
            if (deeds[deed.ordinal()] == 0) unseen.add(deed.name());
        }
        for (Dialect dialect : Dialect.values()) {
            for (Mishap mishap : Mishap.values()) {
                if (mishaps[mishap.ordinal()][dialect.ordinal()] == 0) unseen.add(mishap + " on " + dialect);
            }
            for (Case what : Case.values()) {
                if (what.befalls(dialect) && cases[what.ordinal()][dialect.ordinal()] == 0)
                    unseen.add(what + " on " + dialect);
            }
        }
        return unseen;
    }

    String table() {
        StringBuilder table = new StringBuilder();
        for (Deed deed : Deed.values()) addRow(table, deed, deeds[deed.ordinal()]);
        table.append("%n%-26s%14s%14s%14s%n".formatted("", "packed 1", "packed 2", "catalog"));
        for (Mishap mishap : Mishap.values()) addRow(table, mishap, mishaps[mishap.ordinal()]);
        for (Case what : Case.values()) addRow(table, what, cases[what.ordinal()]);
        return table.toString();
    }

    private static void addRow(StringBuilder table, Enum<?> name, long... counts) {
        table.append("%-26s".formatted(name.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
        for (long count : counts) table.append(String.format(Locale.ROOT, "%,14d", count));
        table.append(System.lineSeparator());
    }
}
