package dev.tickwire.redis;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.cluster.ClusterSettings;
import dev.tickwire.internal.cluster.PublicUrl;
import dev.tickwire.internal.redis.RedisMembership;
import dev.tickwire.internal.redis.RedisUrl;
import dev.tickwire.server.Cluster;

/**
 * Makes a server one node of many, which share a directory in Redis or Valkey.
 *
 * <pre>{@code
 * Server.builder().game(arena).cluster(Redis.cluster("redis://10.0.0.5", "https://node-1.example.com")).start();
 * }</pre>
 */
public final class Redis {
    private Redis() {}

    /**
     * Returns the terms of one node. Nothing is connected until its server starts.
     *
     * @param redisUrl {@code redis://user:password@host:port/database}, {@code rediss://…} for TLS, or
     *     {@code redis-sentinel://host:port,host:port#master}
     * @param publicUrl where players reach this very node, and not a load balancer
     * @throws IllegalArgumentException if either is unfit
     */
    public static Cluster cluster(String redisUrl, String publicUrl) {
        RedisUrl redis = RedisUrl.parse(requireNonNull(redisUrl, "redisUrl"));
        return ClusterSettings.cluster(
                settings -> new RedisMembership(redis, settings),
                PublicUrl.parse(requireNonNull(publicUrl, "publicUrl")));
    }
}
