package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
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
final class Script implements Link {
    final JsonNode vector;
    final Session session;
    final List<String> sent = new ArrayList<>();
    final List<Integer> closes = new ArrayList<>();
    CompletableFuture<Void> seated;

    Script(String game) {
        this(game, Runnable::run);
    }

    Script(String game, Executor listenerExecutor) {
        vector = JsonMapper.shared()
                .readTree(Path.of(System.getProperty("tickwire.root"), "vectors/packed", game + ".json"));
        Schema schema = SchemaReader.read(vector.get("schema").toString().getBytes(UTF_8));
        session = new Session(new PackedProtocol(schema, ""), this, listenerExecutor, Runnable::run);
    }

    private Script(Schema schema) {
        vector = null;
        session = new Session(new PackedProtocol(schema, ""), this, Runnable::run, Runnable::run);
    }

    /** Returns one that has been welcomed to a {@link Regatta}. */
    static Script regatta() {
        Script script = new Script(Regatta.SCHEMA);
        script.seated = script.session.connectAsync(Map.of());
        script.session.receive(Regatta.MESSAGES.welcome(77));
        return script;
    }

    void play(Regatta update) {
        session.receive(update.bytes());
    }

    List<Map<String, Object>> commands() {
        return sent.stream()
                .skip(1)
                .map(hex ->
                        Regatta.MESSAGES.readCmd(HexFormat.of().parseHex(hex)).params())
                .toList();
    }

    Script welcome() {
        seated = session.connectAsync(plain(vector.at("/hello/join")));
        return receive(vector.at("/welcome/hex").stringValue());
    }

    Script play(int... updates) {
        for (int index : updates)
            receive(vector.get("updates").get(index).get("hex").stringValue());
        return this;
    }

    Script receive(String hex) {
        session.receive(HexFormat.of().parseHex(hex));
        return this;
    }

    static Map<String, Object> plain(JsonNode fields) {
        return JsonMapper.shared().convertValue(fields, new TypeReference<>() {});
    }

    @Override
    public void open(Session session, byte[] hello) {
        send(hello);
    }

    @Override
    public void send(byte[] message) {
        sent.add(HexFormat.of().formatHex(message));
    }

    @Override
    public void close(int code) {
        closes.add(code);
    }

    @Override
    public String toString() {
        return "the script";
    }
}
