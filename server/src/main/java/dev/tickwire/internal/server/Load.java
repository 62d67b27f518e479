package dev.tickwire.internal.server;

import static java.util.Objects.requireNonNull;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How busy a server is, over the last three seconds: long enough that one slow tick doesn't count as a full server. One
 * thread looks, and any may ask.
 */
final class Load {
    static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final int LOOKS = 12;

    private final ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
    private final double maxLoad;
    private final Map<GameThread, Share> byGameThread = new HashMap<>();
    private final Map<Thread, Share> byLoop = new HashMap<>();
    private final Share ofProcessors = newShare();

    /** That of the processors, or of the busiest event loop if that is more. A new socket could fall to any loop. */
    private volatile double shared;

    Load(List<GameThread> gameThreads, double maxLoad) {
        this.maxLoad = maxLoad;
        for (GameThread thread : gameThreads) byGameThread.put(thread, newShare());
    }

    private static Share newShare() {
        return new Share(LOOKS, PERIOD_NANOS, System.nanoTime());
    }

    void look(List<Thread> loops) {
        long nowNanos = System.nanoTime();
        long cpuNanos = 0;
        double busiestLoop = 0;
        for (Thread loop : loops) {
            long ownNanos = cpuNanosOf(loop);
            Share share = byLoop.computeIfAbsent(loop, each -> new Share(LOOKS, PERIOD_NANOS, nowNanos - PERIOD_NANOS));
            share.look(ownNanos, nowNanos);
            busiestLoop = Math.max(busiestLoop, share.value());
            cpuNanos += ownNanos;
        }
        for (Map.Entry<GameThread, Share> each : byGameThread.entrySet()) {
            each.getValue().look(each.getKey().pulse.busyNanos(nowNanos), nowNanos);
            cpuNanos += cpuNanosOf(each.getKey().thread());
        }
        ofProcessors.look(cpuNanos / byGameThread.size(), nowNanos);
        shared = Math.max(busiestLoop, ofProcessors.value());
    }

    private long cpuNanosOf(@Nullable Thread thread) {
        return thread == null ? 0 : Math.max(0, clocks.getThreadCpuTime(thread.getId()));
    }

    private double of(GameThread thread) {
        return Math.max(shared, requireNonNull(byGameThread.get(thread)).value());
    }

    boolean isTooMuchOn(GameThread thread) {
        return of(thread) > maxLoad;
    }

    /** Returns what a new instance would find on the thread that has least. */
    double least() {
        return byGameThread.keySet().stream().mapToDouble(this::of).min().orElseThrow();
    }

    double most() {
        return byGameThread.keySet().stream().mapToDouble(this::of).max().orElseThrow();
    }
}
