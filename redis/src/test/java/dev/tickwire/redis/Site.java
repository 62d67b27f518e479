package dev.tickwire.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Setup;
import dev.tickwire.client.Client;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import dev.tickwire.server.Server;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Real servers of {@link Hall} in this process, and real clients, all of which end with the test. */
abstract class Site {
    record Node(Server server, Game game, String url) {
        InstanceHandle create(Setup setup) {
            return server.create(game, setup).join();
        }

        boolean runs(long instanceId) {
            return server.find(game, instanceId).isPresent();
        }

        Client.Builder client() {
            return Client.builder(url + "/hall");
        }

        String get(String path) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(url + path)).build();
            return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                    .join()
                    .body();
        }

        List<JsonNode> listing(String query) {
            return List.copyOf(
                    JsonMapper.shared().readTree(get("/hall/instances" + query)).values());
        }

        List<Long> listed() {
            return listing("").stream().map(each -> each.get("id").asLong()).toList();
        }
    }

    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final List<Node> nodes = new ArrayList<>();
    final Queue<Hall.Ending> endings = new ConcurrentLinkedQueue<>();
    private final Deque<AutoCloseable> toClose = new ConcurrentLinkedDeque<>();

    @AfterEach
    void closeAll() throws Exception {
        while (!toClose.isEmpty()) toClose.pop().close();
    }

    <T extends AutoCloseable> T closing(T thing) {
        toClose.push(thing);
        return thing;
    }

    Node start(UnaryOperator<Game.Builder<Hall.Join>> rules, Function<String, Server.Builder> settings) {
        return start(rules.apply(Hall.builder(endings)).build(), settings);
    }

    Node start(Game game, Function<String, Server.Builder> settings) {
        int port = Ports.free();
        String url = "http://127.0.0.1:" + port;
        Server server = settings.apply(url)
                .game(game)
                .port(port)
                .maxLoad(1)
                .helloDeadline(Duration.ofSeconds(20))
                .shutdownHook(false)
                .start();
        Node node = new Node(closing(server), game, url);
        nodes.add(node);
        return node;
    }

    /** Goes round the nodes, as a load balancer does. */
    Node node(int turn) {
        return nodes.get(turn % nodes.size());
    }

    Client join(Client.Builder builder) {
        return join(builder, "");
    }

    Client join(Client.Builder builder, String mode) {
        Client client = closing(builder.build());
        client.connect(Map.of("mode", mode));
        return client;
    }

    /** Returns the code that a join is refused with, or 0. */
    int refusalOf(Client.Builder builder) {
        try {
            join(builder).close();
            return 0;
        } catch (JoinException refusal) {
            return refusal.code();
        }
    }

    /** Joins with many clients at once, through every node and on both wires, and returns them when each has had its answer. */
    List<Client> rush(int count, UnaryOperator<Client.Builder> wish) {
        List<Client.Builder> builders = nodes.stream()
                .flatMap(node ->
                        Stream.of(Wire.values()).map(wire -> node.client().wire(wire)))
                .map(builder -> wish.apply(builder.timeout(Duration.ofSeconds(30))))
                .toList();
        List<Client> clients = IntStream.range(0, count)
                .mapToObj(turn -> closing(builders.get(turn % builders.size()).build()))
                .toList();
        clients.stream()
                .map(client -> client.connectAsync(Map.of("mode", "")).exceptionally(refused -> null))
                .toList()
                .forEach(CompletableFuture::join);
        return clients;
    }

    static Map<Long, Long> playersByInstance(List<Client> clients) {
        return clients.stream()
                .filter(client -> client.status() == Status.CONNECTED)
                .collect(Collectors.groupingBy(Client::instanceId, Collectors.counting()));
    }

    Node ownerOf(Client client) {
        return nodes.stream()
                .filter(node -> node.runs(client.instanceId()))
                .findFirst()
                .orElseThrow();
    }

    static void assertPlays(Client client) {
        assertThat(client.send("knock", Map.of()).join().ok()).isTrue();
    }
}
