package dev.tickwire.bench;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.HdrHistogram.Histogram;

/** Adds up what the bots are sent, and notes what makes a run invalid. */
final class Meter {
    private static final int MAX_FAULTS = 10;

    private final Histogram gapsMicros = new Histogram(3);
    private final Set<String> faults = new LinkedHashSet<>();
    private long updates;
    private long bytes;

    record Reading(long updates, double meanBytes, double p99GapMs) {
        double perUpdate(double total) {
            return total / Math.max(1, updates);
        }
    }

    void count(int length) {
        updates++;
        bytes += length;
    }

    void gap(long nanos) {
        gapsMicros.recordValue(nanos / 1000);
    }

    void fault(String what) {
        if (faults.size() < MAX_FAULTS) faults.add(what);
    }

    /** Returns the figures since the last call. Faults are kept. */
    Reading take() {
        Reading reading = new Reading(
                updates, bytes / (double) Math.max(1, updates), gapsMicros.getValueAtPercentile(99) / 1000.0);
        updates = 0;
        bytes = 0;
        gapsMicros.reset();
        return reading;
    }

    List<String> faults() {
        return List.copyOf(faults);
    }
}
