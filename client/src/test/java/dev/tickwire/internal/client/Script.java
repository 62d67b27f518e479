package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.packed.Revision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A session whose server is a file of vectors, and whose link records what it is given. */
final class Script {
    final JsonNode vector;
    final Session session;
    final List<String> sent = new ArrayList<>();
    final Network network = new Network(this::record);
    CompletableFuture<Void> seated;

    Script(String game) {
        this(game, Runnable::run);
    }

    Script(String game, Executor listenerExecutor) {
        vector = JsonMapper.shared()
                .readTree(Path.of(System.getProperty("tickwire.root"), "vectors/packed", game + ".json"));
        Schema schema = SchemaReader.read(vector.get("schema").toString().getBytes(UTF_8));
        session = new Session(
                new PackedProtocol(schema, Revision.ONE),
                Settings.defaults("ws://game.test/" + game),
                network.surroundings(listenerExecutor));
    }

    Script welcome() {
        seated = session.connectAsync(plain(vector.at("/hello/join")));
        record(network.request().hello());
        return receive(vector.at("/welcome/hex").stringValue());
    }

    Script play(int... updates) {
        for (int index : updates)
            receive(vector.get("updates").get(index).get("hex").stringValue());
        return this;
    }

    Script receive(String hex) {
        network.listener().receive(HexFormat.of().parseHex(hex));
        return this;
    }

    static Map<String, Object> plain(JsonNode fields) {
        return JsonMapper.shared().convertValue(fields, new TypeReference<>() {});
    }

    private void record(byte[] message) {
        sent.add(HexFormat.of().formatHex(message));
    }
}
