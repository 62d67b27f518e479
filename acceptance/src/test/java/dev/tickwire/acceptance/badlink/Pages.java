package dev.tickwire.acceptance.badlink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.NodeScript;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Real TypeScript clients in a Node process, on the network's clock. The two sides take turns, each for less time than any
 * message takes, so neither can miss what the other does.
 */
final class Pages implements AutoCloseable {
    private final Network network;
    private final NodeScript node;
    private final Map<Integer, Cable> cables = new HashMap<>();
    private final List<Map<String, Object>> arrivals = new ArrayList<>();

    Pages(Network network, long seed) throws IOException, InterruptedException {
        this.network = network;
        node = new NodeScript("bad-link/main.ts");
        call("seed", seed);
    }

    /** Calls one of the script's actions, at the present time. */
    JsonNode call(String action, Object... arguments) {
        JsonNode reply = node.ask(Map.of("action", action, "args", arguments));
        assertThat(reply.path("error").asString(""))
                .as("what TypeScript threw or logged")
                .isEmpty();
        for (JsonNode act : reply.get("acts")) {
            long at = act.get("at").longValue();
            int socket = act.get("socket").intValue();
            if (act.has("url")) dial(at, socket, act);
            else if (act.has("code"))
                cables.get(socket).close(at, act.get("code").intValue());
            else cables.get(socket).send(at, act.get("data").binaryValue());
        }
        return reply.path("result");
    }

    void runFor(long millis) {
        long end = network.time.millis() + millis;
        while (network.time.millis() < end) {
            long until = Math.min(end, network.time.millis() + network.oneWayMs - network.jitterMs);
            network.runUntil(until);
            List<Map<String, Object>> due = List.copyOf(arrivals);
            arrivals.clear();
            call("runUntil", until, due);
        }
    }

    private void dial(long at, int socket, JsonNode act) {
        Cable.Plug plug = new Cable.Plug() {
            @Override
            public void open() {
                arrive(socket, "open", true);
            }

            @Override
            public void receive(byte[] message) {
                arrive(socket, "data", message);
            }

            @Override
            public void end(int code, String reason) {
                arrive(socket, "closing", Map.of("code", code, "reason", reason));
            }
        };
        List<String> subprotocols =
                act.get("subprotocols").valueStream().map(JsonNode::asString).toList();
        String query = act.get("url").asString().replaceFirst("[^?]*", "");
        cables.put(socket, network.dial(act.get("page").intValue(), at, query, subprotocols, plug));
    }

    private void arrive(int socket, String key, Object value) {
        arrivals.add(Map.of("at", network.time.millis(), "socket", socket, key, value));
    }

    @Override
    public void close() {
        node.close();
    }
}
