package dev.tickwire.bench.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.internal.PlatformDependent;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * What a server's process holds, after a full collection.
 *
 * @param counts by name, of things that must all be back to their start once the clients have gone
 */
record Vitals(double heapMb, double directMb, Map<String, Long> counts) {
    static final String INSTANCES = "instances";
    static final String SEATS = "seats";
    static final String VIEWERS = "Viewer objects";

    /** Classes of which each object belongs to some client or instance. */
    static final Map<String, String> CLASSES = Map.of(
            "Engine objects",
            "dev.tickwire.internal.engine.Engine",
            "Seat objects",
            "dev.tickwire.internal.engine.Seat",
            VIEWERS,
            "dev.tickwire.internal.replication.Viewer",
            "socket objects",
            "dev.tickwire.internal.transport.Outflow");

    /** The paranoid detector has one of these for each buffer, from its allocation until its release or its report. */
    private static final String TRACKER = "io.netty.util.ResourceLeakDetector$DefaultResourceLeak";

    private static final Pattern ROW = Pattern.compile("(?m)^ *\\d+: +(\\d+) +(\\d+) +(\\S+)");
    private static final double MB = 1 << 20;

    long count(String name) {
        return counts.getOrDefault(name, 0L);
    }

    static Vitals ofThisProcess(Orbit.Books books, MeterRegistry meters) throws JMException {
        Map<String, Long> objects = new HashMap<>();
        long heapBytes = 0;
        for (Matcher row = ROW.matcher(histogram()); row.find(); ) {
            objects.put(row.group(3), Long.parseLong(row.group(1)));
            heapBytes += Long.parseLong(row.group(2));
        }
        // The detector reports what has been collected only when it next tracks a buffer.
        ByteBufAllocator.DEFAULT.directBuffer().release();
        Map<String, Long> counts = new TreeMap<>();
        CLASSES.forEach((name, type) -> counts.put(name, objects.getOrDefault(type, 0L)));
        counts.put("unreleased buffers", objects.getOrDefault(TRACKER, 0L));
        counts.put(INSTANCES, books.instances().longValue());
        counts.put(SEATS, books.seats().longValue());
        counts.put("unfinished saves", books.saves().longValue());
        for (String gauge : List.of("tickwire.connections", "tickwire.instances"))
            counts.put(gauge, (long) meters.get(gauge).gauge().value());
        counts.put("threads outside the fixed pools", looseThreads());
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system)
            counts.put("file descriptors", system.getOpenFileDescriptorCount());
        return new Vitals(heapBytes / MB, directBytes() / MB, counts);
    }

    /** Collects first, and counts only what is live. */
    private static String histogram() throws JMException {
        return (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
    }

    /** Netty counts what it takes past the JDK's books, and gives -1 if it takes none that way. */
    private static long directBytes() {
        return Math.max(0, PlatformDependent.usedDirectMemory())
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum();
    }

    /** A pool starts each of its threads at its first use, so only those beyond its size count. */
    private static long looseThreads() {
        int processors = Runtime.getRuntime().availableProcessors();
        Map<String, Integer> room =
                new HashMap<>(Map.of("tickwire-io", processors, "tickwire-game", processors, "tickwire-blocking", 4));
        return Thread.getAllStackTraces().keySet().stream()
                .map(thread -> thread.getName().replaceFirst("[-\\d]+$", ""))
                .filter(pool -> room.merge(pool, -1, Integer::sum) < 0)
                .count();
    }
}
