package dev.tickwire.acceptance.crosslanguage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** One Node process that holds real TypeScript clients, whose sockets end in this test. */
final class NodeClients implements AutoCloseable {
    private final Process node;
    private final BufferedWriter requests;
    private final BufferedReader replies;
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

    NodeClients(Path root, Path folder) throws IOException, InterruptedException {
        Path bundle = folder.resolve("clients.mjs");
        Process esbuild = new ProcessBuilder(
                        root.resolve("node_modules/.bin/esbuild").toString(),
                        root.resolve("acceptance/src/test/ts/clients.ts").toString(),
                        "--bundle",
                        "--platform=node",
                        "--format=esm",
                        "--outfile=" + bundle)
                .redirectErrorStream(true)
                .start();
        String log = new String(esbuild.getInputStream().readAllBytes(), UTF_8);
        assertThat(esbuild.waitFor()).as("esbuild said: %s", log).isZero();
        node = new ProcessBuilder("node", bundle.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        requests = node.outputWriter(UTF_8);
        replies = node.inputReader(UTF_8);
    }

    int newClient() {
        return clientCount++;
    }

    /** The actions and their arguments are those of {@code Request} in clients.ts. */
    Reply ask(int client, String action, Map<String, ?> arguments) {
        Map<String, Object> request = new HashMap<>(arguments);
        request.put("client", client);
        request.put("do", action);
        try {
            requests.write(JsonMapper.shared().writeValueAsString(request) + "\n");
            requests.flush();
            Reply reply =
                    JsonMapper.shared().readValue(requireNonNull(replies.readLine(), "Node has exited"), Reply.class);
            if (reply.error() != null) throw new AssertionError("In TypeScript: " + reply.error());
            return reply;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        node.destroy();
    }
}
