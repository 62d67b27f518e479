package dev.tickwire.internal.transport;

import java.util.HashMap;
import java.util.Map;

/** How many of something each address has, up to a limit. One that has none takes no memory. Any thread may call it. */
final class AddressCounts {
    final int limit;
    private final Map<Object, Integer> counts = new HashMap<>();

    AddressCounts(int limit) {
        this.limit = limit;
    }

    synchronized boolean tryTake(Object key) {
        if (of(key) >= limit) return false;
        counts.merge(key, 1, Integer::sum);
        return true;
    }

    synchronized void release(Object key) {
        counts.computeIfPresent(key, (each, count) -> count > 1 ? count - 1 : null);
    }

    synchronized int of(Object key) {
        return counts.getOrDefault(key, 0);
    }
}
