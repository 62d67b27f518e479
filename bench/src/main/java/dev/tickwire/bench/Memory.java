package dev.tickwire.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.management.ManagementFactory;

/** A process's resident size, and its heap after a collection, in MiB. */
record Memory(double rssMb, double liveHeapMb) {
    static Memory ofThisProcess() throws IOException {
        Process ps = new ProcessBuilder(
                        "ps",
                        "-o",
                        "rss=",
                        "-p",
                        Long.toString(ProcessHandle.current().pid()))
                .start();
        double rssKb = Double.parseDouble(requireNonNull(ps.inputReader().readLine(), "ps printed no size"));
        ManagementFactory.getMemoryMXBean().gc();
        long heapBytes =
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        return new Memory(rssKb / 1024, heapBytes / 1024.0 / 1024);
    }
}
