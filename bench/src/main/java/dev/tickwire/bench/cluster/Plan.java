package dev.tickwire.bench.cluster;

import java.time.Duration;
import java.util.List;

/**
 * What a run measures.
 *
 * @param sizes the numbers of idle instances, over all nodes
 * @param atOnce how many joins are under way at a time
 */
record Plan(List<Integer> sizes, int atOnce, int rounds, Duration warmup, Duration window) {
    static final int MAX_INSTANCES = 100_000;
    static final int MAX_AT_ONCE = 500;
}
