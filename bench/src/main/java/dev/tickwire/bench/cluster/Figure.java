package dev.tickwire.bench.cluster;

/** What is measured of a window. All but the first three are means for one join. */
enum Figure {
    JOINS_PER_SECOND("joinsPerS", "Joins a second", "%,.0f", false),
    P50("p50Ms", "p50, ms", "%,.0f", false),
    P99("p99Ms", "p99, ms", "%,.0f", false),
    SERVER_CPU("serverCpuUs", "Servers' CPU, µs", "%,.0f", false),
    HOPS("hops", "Hops", "%.2f", true),
    REDIS_SENT("redisCommands", "Commands sent", "%.2f", true),
    REDIS_IN_SCRIPTS("redisCommandsInScripts", "Commands in scripts", "%.1f", true),
    REDIS_CPU("redisCpuUs", "Redis's CPU, µs", "%,.0f", true);

    final String key;
    final String heading;
    final String format;

    /** Whether a lone server has none of it. */
    final boolean isClustersOwn;

    Figure(String key, String heading, String format, boolean isClustersOwn) {
        this.key = key;
        this.heading = heading;
        this.format = format;
        this.isClustersOwn = isClustersOwn;
    }
}
