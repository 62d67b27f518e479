package dev.tickwire.bench.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Game;
import dev.tickwire.InstanceHandle;
import dev.tickwire.bench.Child;
import dev.tickwire.redis.Redis;
import dev.tickwire.server.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/**
 * A server's process. Each line of its input is a number of idle instances over all nodes. It keeps its share of those, and answers
 * with how many instances it has ever made.
 */
final class NodeServer {
    private static final int MADE_AT_ONCE = 100;

    private final AtomicLong made = new AtomicLong();
    private final Game game = Lounge.game(made);
    private final List<InstanceHandle> idle = new ArrayList<>();
    private final int index;
    private final int nodes;
    private final Server server;

    private NodeServer(String[] args) {
        index = Integer.parseInt(args[0]);
        nodes = Integer.parseInt(args[1]);
        int port = Integer.parseInt(args[2]);
        // The bots share its processors, so its load says nothing of how many it could take.
        Server.Builder builder =
                Server.builder().game(game).port(port).maxLoad(1).shutdownHook(false);
        if (args.length > 3) builder.cluster(Redis.cluster(args[3], Loopback.url("http", port)));
        server = builder.start();
    }

    /** Takes its index, the number of nodes, its port, and any Redis's URL. It ends with its input, so it can't outlive its parent. */
    public static void main(String[] args) {
        try {
            new NodeServer(args).obey();
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(NodeServer.class).error("The server failed", e);
        }
        System.exit(0);
    }

    private void obey() throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            int share = (Integer.parseInt(line) + nodes - 1 - index) / nodes;
            while (idle.size() < share) makeSome(Math.min(share, idle.size() + MADE_AT_ONCE));
            endFrom(share);
            Child.answer(made.toString());
        }
    }

    private void makeSome(int goal) {
        List<CompletableFuture<InstanceHandle>> coming = IntStream.range(idle.size(), goal)
                .mapToObj(i -> server.create(game, Lounge.idle(i * nodes + index)))
                .toList();
        coming.forEach(handle -> idle.add(handle.join()));
    }

    private void endFrom(int share) {
        List<InstanceHandle> surplus = idle.subList(share, idle.size());
        surplus.forEach(handle -> handle.end("no longer needed"));
        surplus.forEach(handle -> handle.ended().join());
        surplus.clear();
    }
}
