package dev.tickwire.simulation;

import dev.tickwire.internal.testkit.Timeline;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** One way of a cable. It keeps its order, and works in whole milliseconds, so that nothing comes between a tick and its record. */
final class Lane {
    private final Timeline time;
    private final Queue<Runnable> inFlight = new ArrayDeque<>();
    private long lastDueMillis;
    private long stalledUntilMillis;
    private boolean isBroken;

    Lane(Timeline time) {
        this.time = time;
    }

    static void later(Timeline time, long millis, Runnable task) {
        time.atNanos(TimeUnit.MILLISECONDS.toNanos(time.millis() + Math.max(1, millis)), task);
    }

    void carry(int delayMillis, Runnable arrival) {
        if (isBroken) return;
        lastDueMillis = Math.max(lastDueMillis, time.millis() + delayMillis);
        inFlight.add(arrival);
        later(time, lastDueMillis - time.millis(), this::arrive);
    }

    void stall(int millis) {
        stalledUntilMillis = time.millis() + millis;
    }

    void sever() {
        isBroken = true;
    }

    private void arrive() {
        if (isBroken) return;
        if (time.millis() < stalledUntilMillis) later(time, stalledUntilMillis - time.millis(), this::arrive);
        else inFlight.remove().run();
    }
}
