package dev.tickwire.bench.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the bots have been through, and what they have found wrong. Any thread may use it. */
final class Tally {
    private static final int KEPT_FAULTS = 10;

    private final Map<String, Long> counts = new TreeMap<>();
    private final List<String> faults = new ArrayList<>();

    synchronized void count(String what) {
        counts.merge(what, 1L, Long::sum);
    }

    void count(String what, Way way) {
        count(nameOf(what, way));
    }

    static String nameOf(String what, Way way) {
        return what + " on " + way;
    }

    /** Adds up every count whose name begins so. */
    synchronized long total(String what) {
        return counts.entrySet().stream()
                .filter(count -> count.getKey().startsWith(what))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    synchronized Map<String, Long> counts() {
        return new TreeMap<>(counts);
    }

    synchronized void fault(String fault) {
        if (faults.size() < KEPT_FAULTS) faults.add(fault);
    }

    synchronized List<String> faults() {
        return List.copyOf(faults);
    }
}
