package dev.tickwire.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A TypeScript program of these tests, running in Node. It answers each line of JSON with another. */
public final class NodeScript implements AutoCloseable {
    private static final Path ROOT = Path.of(System.getProperty("tickwire.root"));

    private final Process node;
    private final BufferedWriter requests;
    private final BufferedReader replies;

    public NodeScript(String name) throws IOException, InterruptedException {
        Path bundle = ROOT.resolve("acceptance/target/scripts").resolve(name + ".mjs");
        Process esbuild = new ProcessBuilder(
                        ROOT.resolve("node_modules/.bin/esbuild").toString(),
                        ROOT.resolve("acceptance/src/test/ts").resolve(name).toString(),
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

    public JsonNode ask(Object request) {
        return ask(request, JsonNode.class);
    }

    public <T> T ask(Object request, Class<T> replyType) {
        try {
            requests.write(JsonMapper.shared().writeValueAsString(request) + "\n");
            requests.flush();
            return JsonMapper.shared().readValue(requireNonNull(replies.readLine(), "Node has exited"), replyType);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        node.destroy();
    }
}
