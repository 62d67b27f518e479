package dev.tickwire.internal.transport;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** How many more rooms that don't exist each address may ask for: a bucket that holds a minute's worth. Any thread may call it. */
final class Guesses {
    private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final int LEAST_TIDY_SIZE = 1024;

    private final long intervalNanos;

    /** When each address's bucket will be full again. */
    private final Map<Object, Long> fullAtNanos = new HashMap<>();

    private int tidySize = LEAST_TIDY_SIZE;

    Guesses(int perMinute) {
        intervalNanos = MINUTE_NANOS / perMinute;
    }

    synchronized boolean hasAnyLeft(Object key, long nowNanos) {
        return fullAtNanos.getOrDefault(key, nowNanos) - nowNanos <= MINUTE_NANOS - intervalNanos;
    }

    synchronized void spend(Object key, long nowNanos) {
        long owedNanos = Math.max(0, fullAtNanos.getOrDefault(key, nowNanos) - nowNanos);
        fullAtNanos.put(key, nowNanos + owedNanos + intervalNanos);
        if (fullAtNanos.size() < tidySize) return;
        fullAtNanos.values().removeIf(fullAt -> fullAt - nowNanos <= 0);
        tidySize = Math.max(LEAST_TIDY_SIZE, 2 * fullAtNanos.size());
    }

    synchronized int size() {
        return fullAtNanos.size();
    }
}
