package dev.tickwire.internal.client;

import dev.tickwire.client.Status;
import dev.tickwire.internal.wire.packed.Revision;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A session that has begun to connect to a {@link Regatta}, whose server and clock are the test. */
final class RegattaScript {
    static final String URL = "ws://game.test/regatta";

    /** The params of each command sent. */
    final List<Map<String, Object>> sent = new ArrayList<>();

    final List<Status> statuses = new ArrayList<>();
    final Network network =
            new Network(message -> sent.add(Regatta.MESSAGES.readCmd(message).params()));
    final Session session;
    final CompletableFuture<Void> seated;

    RegattaScript() {
        this(URL, true, () -> "");
    }

    RegattaScript(String url, boolean reconnect, Supplier<String> token) {
        this(url, Destination.ANYWHERE.inRoom("den"), reconnect, token);
    }

    RegattaScript(Destination destination) {
        this(URL, destination, true, () -> "");
    }

    private RegattaScript(String url, Destination destination, boolean reconnect, Supplier<String> token) {
        Settings settings = new Settings(
                Address.parse(url), destination, token, reconnect, Settings.DEFAULT_TIMEOUT, Settings.DEFAULT_SILENCE);
        session = new Session(
                new PackedProtocol(Regatta.SCHEMA, Revision.ONE), settings, network.surroundings(Runnable::run));
        session.onStatus(statuses::add);
        seated = session.connectAsync(Map.of());
    }

    RegattaScript welcome() {
        network.listener().receive(Regatta.MESSAGES.welcome(77));
        return this;
    }

    RegattaScript seat() {
        return welcome().play(new Regatta(1, 0).me(7));
    }

    RegattaScript play(Regatta update) {
        network.listener().receive(update.bytes());
        return this;
    }
}
