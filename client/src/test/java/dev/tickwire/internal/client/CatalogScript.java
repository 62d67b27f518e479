package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A session on the catalog wire whose server and clock are the test, and whose link decodes what it is given. */
final class CatalogScript {
    final Session session;
    final List<Message> sent = new ArrayList<>();
    final Network network = new Network(message -> sent.add(MessageReader.fromClient(Harbour.CATALOG, message)));
    final CompletableFuture<Void> seated;

    CatalogScript() {
        this(new CatalogCache(), Map.of());
    }

    CatalogScript(CatalogCache cache, Map<String, ?> join) {
        this(cache, join, true);
    }

    CatalogScript(CatalogCache cache, Map<String, ?> join, boolean reconnect) {
        this(cache, join, reconnect, Destination.ANYWHERE);
    }

    CatalogScript(Destination destination) {
        this(new CatalogCache(), Map.of(), true, destination);
    }

    private CatalogScript(CatalogCache cache, Map<String, ?> join, boolean reconnect, Destination destination) {
        Settings settings = new Settings(
                Address.parse("ws://game.test/harbour"),
                destination,
                () -> "secret",
                reconnect,
                Settings.DEFAULT_TIMEOUT,
                Settings.DEFAULT_SILENCE);
        Protocol protocol = new CatalogProtocol(new Greeting("bot", Message.CAP_STATS), cache);
        session = new Session(protocol, settings, network.surroundings(Runnable::run));
        seated = session.connectAsync(join);
    }

    Message.Hello hello() {
        return MessageReader.hello(network.request().hello());
    }

    CatalogScript welcome(Catalog catalog) {
        return receive(Harbour.welcome(CatalogWriter.write(catalog)));
    }

    CatalogScript seat() {
        welcome(Harbour.CATALOG)
                .play(new Harbour(0, Tick.VIEW_COMPLETE).seat())
                .sent
                .clear();
        return this;
    }

    CatalogScript play(Harbour frame) {
        return receive(frame.bytes());
    }

    CatalogScript receive(byte[] message) {
        network.listener().receive(message);
        return this;
    }

    Message.Command lastCommand() {
        return ((Message.Commands) sent.get(sent.size() - 1)).commands().get(0);
    }

    String closing() {
        return session.closed().getNow(null).toString();
    }
}
