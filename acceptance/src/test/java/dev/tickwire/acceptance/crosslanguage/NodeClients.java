package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.NodeScript;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One Node process that holds real TypeScript clients, whose sockets end in this test. */
final class NodeClients implements AutoCloseable {
    private final NodeScript node;
    private int clientCount;

    /**
     * What a client wrote to its socket, and what its page saw. That is null unless it received an update and is seated,
     * and the last two are the catalog wire's.
     */
    record Reply(
            String error,
            List<Object> sent,
            Latest latest,
            List<Thing> events,
            List<Outcome> outcomes,
            List<Integer> appeared,
            List<Integer> teleported,
            Integer anomalies,
            Boolean viewComplete) {
        List<byte[]> messages() {
            return sent.stream().map(Plain::bytes).toList();
        }
    }

    record Latest(long tick, Object instance, Object me, List<Object> players, Map<String, List<Object>> entities) {
        /** Returns the instance, the viewer's own player, and then the rest. */
        List<Thing> things() {
            assertThat(players.get(0)).as("the first of the players").isEqualTo(me);
            List<Thing> things = new ArrayList<>(List.of(new Thing("instance", Plain.of(instance))));
            for (Object player : players) things.add(new Thing("player", Plain.of(player)));
            entities.forEach((type, all) -> all.forEach(each -> things.add(new Thing(type, Plain.of(each)))));
            return things;
        }
    }

    record Outcome(boolean ok, String reason) {}

    NodeClients() throws IOException, InterruptedException {
        node = new NodeScript("clients.ts");
    }

    int newClient() {
        return clientCount++;
    }

    /** The actions and their arguments are those of {@code Request} in clients.ts. */
    Reply ask(int client, String action, Map<String, ?> arguments) {
        Map<String, Object> request = new HashMap<>(arguments);
        request.put("client", client);
        request.put("do", action);
        Reply reply = node.ask(request, Reply.class);
        if (reply.error() != null) throw new AssertionError("In TypeScript: " + reply.error());
        return reply;
    }

    @Override
    public void close() {
        node.close();
    }
}
