package dev.tickwire.internal.transport;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** How much more of something each address may do: a bucket for each, which refills at a steady rate. Any thread may call it. */
final class AddressBuckets {
    private static final int LEAST_TIDY_SIZE = 1024;

    private final long periodNanos;
    private final long intervalNanos;

    /** When each address's bucket will be full again. */
    private final Map<Object, Long> fullAtNanos = new HashMap<>();

    private int tidySize = LEAST_TIDY_SIZE;

    /** Each holds so many, and takes a period to fill. */
    AddressBuckets(long size, Duration period) {
        periodNanos = period.toNanos();
        intervalNanos = periodNanos / size;
    }

    synchronized boolean hasAnyLeft(Object key, long nowNanos) {
        return fullAtNanos.getOrDefault(key, nowNanos) - nowNanos <= periodNanos - intervalNanos;
    }

    synchronized boolean trySpend(Object key, long nowNanos) {
        boolean hasAny = hasAnyLeft(key, nowNanos);
        if (hasAny) spend(key, nowNanos);
        return hasAny;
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
