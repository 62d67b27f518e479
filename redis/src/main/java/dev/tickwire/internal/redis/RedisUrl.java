package dev.tickwire.internal.redis;

import io.lettuce.core.RedisURI;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Where the directory is. Its text has no password in it, and nor has any error of its making. */
public final class RedisUrl {
    static final Duration PATIENCE = Duration.ofSeconds(3);

    final RedisURI uri;

    private RedisUrl(RedisURI uri) {
        this.uri = uri;
    }

    public static RedisUrl parse(String given) {
        String url = given.strip();
        if (!url.matches("rediss?(-sentinel)?://.+")) {
            throw new IllegalArgumentException(
                    "Redis's URL must begin with redis://, rediss://, redis-sentinel:// or rediss-sentinel://, and then name a host.");
        }
        try {
            RedisURI uri = RedisURI.create(url);
            uri.setTimeout(PATIENCE);
            List<String> password =
                    new QueryStringDecoder(URI.create(url)).parameters().getOrDefault("sentinelPassword", List.of());
            for (RedisURI sentinel : uri.getSentinels()) {
                sentinel.setTimeout(PATIENCE);
                password.forEach(sentinel::setAuthentication);
            }
            return new RedisUrl(uri);
        } catch (IllegalArgumentException | IllegalStateException quotesTheUrl) {
            throw new IllegalArgumentException(
                    "Redis's URL can't be read. One looks like redis://user:password@host:6379/0, or redis-sentinel://host:26379#master,"
                            + " with any sign in the password percent-encoded.");
        }
    }

    @Override
    public String toString() {
        if (uri.getSentinels().isEmpty()) return addressOf(uri);
        return uri.getSentinelMasterId() + ", by way of "
                + uri.getSentinels().stream().map(RedisUrl::addressOf).collect(Collectors.joining(" or "));
    }

    /** A password that isn't encoded can end up in the host. */
    private static String addressOf(RedisURI server) {
        return server.getHost().replaceFirst(".*@", "") + ":" + server.getPort();
    }
}
