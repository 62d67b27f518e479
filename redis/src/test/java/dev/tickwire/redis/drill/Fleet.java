package dev.tickwire.redis.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.redis.Ports;
import dev.tickwire.redis.RedisProcess;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A Redis, three nodes, and a balancer in front of them. */
final class Fleet implements AutoCloseable {
    private static final Path LOGS = Path.of("target", "drill-logs");

    final RedisProcess redis;

    private final List<Integer> ports = List.of(Ports.free(), Ports.free(), Ports.free());
    private final Balancer balancer = new Balancer(ports);
    private final List<NodeProcess> everStarted = new CopyOnWriteArrayList<>();
    private final Map<String, String> schemas = new ConcurrentHashMap<>();

    Fleet() throws IOException {
        redis = RedisProcess.start();
    }

    /** Leaves a node of the old version on each port, whatever an earlier drill did. */
    void mend() {
        for (NodeProcess node : nodes()) {
            node.wake();
            if (node.version != Version.OLD) node.kill();
        }
        List<Integer> taken = nodes().stream().map(node -> node.port).toList();
        for (int port : ports) if (!taken.contains(port)) launch(port, Version.OLD);
        nodes().forEach(this::awaitReady);
    }

    /** Starts another node at the URL of one that has ended. */
    NodeProcess replace(NodeProcess ended, Version version) {
        NodeProcess node = launch(ended.port, version);
        awaitReady(node);
        return node;
    }

    /** Returns those that are alive, oldest first. */
    List<NodeProcess> nodes() {
        return everStarted.stream().filter(NodeProcess::isAlive).toList();
    }

    List<NodeProcess> everStarted() {
        return List.copyOf(everStarted);
    }

    String balancerUrl() {
        return balancer.url();
    }

    /** Returns the schema that a client of that version was built with. */
    String schema(Match.Kind kind, Version version) {
        return schemas.get(version + kind.path);
    }

    static String get(String url) {
        try {
            URLConnection http = URI.create(url).toURL().openConnection();
            http.setReadTimeout(10_000);
            try (InputStream body = http.getInputStream()) {
                return new String(body.readAllBytes(), UTF_8);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Leaves what each node printed in {@link #LOGS}. */
    @Override
    public void close() throws IOException {
        try (redis;
                balancer) {
            everStarted.forEach(NodeProcess::kill);
            Files.createDirectories(LOGS);
            for (NodeProcess node : everStarted) Files.write(LOGS.resolve(node.name + ".log"), node.output());
        }
    }

    private NodeProcess launch(int port, Version version) {
        NodeProcess node = new NodeProcess("node-" + (everStarted.size() + 1), version, port, redis.url());
        everStarted.add(node);
        return node;
    }

    private void awaitReady(NodeProcess node) {
        node.awaitReady();
        for (Match.Kind kind : Match.Kind.values()) {
            schemas.computeIfAbsent(
                    node.version + kind.path, key -> get(node.url() + "/" + kind.path + "/schema.json"));
        }
    }
}
