package dev.tickwire.bench.soak;

import dev.tickwire.internal.wire.CloseCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a soak must show. Each method returns the ways in which it has fallen short. */
final class Criteria {
    /** For the noise in how many seats and instances there are at a sample. */
    static final int GROWTH_MB = 2;

    /** For the classes that were loaded, and the tables and batches that have grown to their working size. */
    static final int KEPT_HEAP_MB = 12;

    /** Netty's allocator keeps some chunks for each event loop. That no buffer in them is in use is checked apart. */
    static final int KEPT_DIRECT_MB_PER_PROCESSOR = 8;

    /** The rest of the bots are between two links. */
    static final int LEAST_PERCENT_PLAYING = 80;

    /** Tickwire's own warnings tell of load and of clients' faults, which a soak has. */
    private static final Pattern BAD_LOG_LINE =
            Pattern.compile("] ERROR |] WARN (?!dev\\.tickwire\\.)|^Exception in thread");

    private Criteria() {}

    static List<String> ofLog(List<String> lines) {
        return lines.stream()
                .filter(line -> BAD_LOG_LINE.matcher(line).find())
                .limit(3)
                .map(line -> "the server logged: " + line)
                .toList();
    }

    /**
     * The first quarter of a run is for the crowd to arrive. More instances may take more memory, in proportion, since how
     * many there are drifts with the machine's load. That none is left over is checked apart.
     */
    static List<String> ofGrowth(Vitals start, List<Vitals> samples) {
        ToDoubleFunction<Vitals> instances = sample -> (double) Math.max(1, sample.count(Vitals.INSTANCES));
        double rise = Math.max(0, median(samples, 3, instances) / median(samples, 1, instances) - 1);
        List<String> faults = new ArrayList<>();
        Map.<String, ToDoubleFunction<Vitals>>of("live heap", Vitals::heapMb, "direct memory", Vitals::directMb)
                .forEach((name, figure) -> {
                    double early = median(samples, 1, figure);
                    double late = median(samples, 3, figure);
                    if (late > early + rise * (early - figure.applyAsDouble(start)) + GROWTH_MB)
                        faults.add(
                                "%s is not flat: its median went from %.1f MB in the second quarter to %.1f in the last"
                                        .formatted(name, early, late));
                });
        return faults;
    }

    /** A machine that is too busy lets fewer play, which would pass for an easier soak. */
    static List<String> ofTurnout(int bots, List<Vitals> samples) {
        double playing = median(samples, 3, sample -> (double) sample.count(Vitals.VIEWERS));
        if (playing * 100 >= (double) bots * LEAST_PERCENT_PLAYING) return List.of();
        return List.of("only %.0f of the %d bots were playing in the last quarter. Free some CPU, or give fewer --bots."
                .formatted(playing, bots));
    }

    static double median(List<Vitals> samples, int quarter, ToDoubleFunction<Vitals> figure) {
        int from = samples.size() * quarter / 4;
        int to = Math.max(from + 1, samples.size() * (quarter + 1) / 4);
        double[] sorted =
                samples.subList(from, to).stream().mapToDouble(figure).sorted().toArray();
        return sorted[sorted.length / 2];
    }

    static List<String> ofLeftovers(Vitals start, Vitals end) {
        List<String> faults = new ArrayList<>();
        end.counts().forEach((name, count) -> {
            if (count > start.count(name) || count < 0)
                faults.add("a leak of %s: %d at the start, and %d with everyone gone"
                        .formatted(name, start.count(name), count));
        });
        if (end.heapMb() > start.heapMb() + KEPT_HEAP_MB)
            faults.add("a leak of heap: %.1f MB at the start, and %.1f with everyone gone"
                    .formatted(start.heapMb(), end.heapMb()));
        if (end.directMb()
                > start.directMb()
                        + KEPT_DIRECT_MB_PER_PROCESSOR * Runtime.getRuntime().availableProcessors())
            faults.add("a leak of direct memory: %.1f MB at the start, and %.1f with everyone gone"
                    .formatted(start.directMb(), end.directMb()));
        return faults;
    }

    /** A run in which something never happened has not tested it, and a class that was never seen may have been renamed. */
    static List<String> ofCoverage(Plan plan, Tally tally, List<Vitals> samples) {
        List<String> needed = new ArrayList<>(List.of("commands", "cuts", "stalls"));
        for (Way way : Way.values()) needed.addAll(List.of(Tally.nameOf("frames", way), Tally.nameOf("resumes", way)));
        for (Vandal.Kind kind : Vandal.Kind.values()) needed.add("vandals of the kind " + kind);
        if (!plan.isHurried())
            needed.addAll(List.of("stalls ended by the server", "links ended with " + CloseCode.SEAT_GONE));
        Stream<String> unseen = Vitals.CLASSES.keySet().stream()
                .filter(name -> samples.stream().allMatch(sample -> sample.count(name) == 0));
        return Stream.concat(needed.stream().filter(name -> tally.total(name) == 0), unseen)
                .map(name -> "the run had no " + name)
                .toList();
    }
}
