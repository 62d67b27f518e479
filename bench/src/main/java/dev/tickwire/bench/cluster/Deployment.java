package dev.tickwire.bench.cluster;

import dev.tickwire.bench.Child;
import dev.tickwire.bench.Jvm;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The server processes of one system under test. */
final class Deployment implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final @Nullable OwnRedis redis;
    private final List<Child> servers = new ArrayList<>();
    private final List<String> urls = new ArrayList<>();

    Deployment(@Nullable OwnRedis redis) {
        this.redis = redis;
    }

    void start(int nodes, Jvm jvm) throws IOException {
        for (int i = 0; i < nodes; i++) {
            int port = Loopback.freePort();
            List<String> arguments =
                    new ArrayList<>(List.of(Integer.toString(i), Integer.toString(nodes), Integer.toString(port)));
            if (redis != null) arguments.add(redis.url);
            servers.add(new Child(jvm, NodeServer.class, arguments, ProcessBuilder.Redirect.INHERIT));
            urls.add(Loopback.url("http", port));
        }
    }

    List<String> urls() {
        return List.copyOf(urls);
    }

    /** Has it keep that many idle instances, and returns how many of any kind it has ever made. */
    long keep(int instances) throws IOException {
        for (Child server : servers) server.tell(Integer.toString(instances));
        long made = 0;
        for (Child server : servers) made += Long.parseLong(server.nextAnswer(PATIENCE));
        return made;
    }

    Duration cpuTime() {
        return servers.stream().map(Child::cpuTime).reduce(Duration.ZERO, Duration::plus);
    }

    OwnRedis.Usage redisUsage() throws IOException {
        return redis == null ? OwnRedis.Usage.NONE : redis.usage();
    }

    @Override
    public void close() {
        servers.forEach(Child::close);
    }
}
