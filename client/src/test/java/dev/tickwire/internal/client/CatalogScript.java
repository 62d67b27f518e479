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
final class CatalogScript implements Link {
    final Session session;
    final List<Message> sent = new ArrayList<>();
    final List<Integer> closes = new ArrayList<>();
    final CompletableFuture<Void> seated;
    Message.Hello hello;
    long millis = 5000;

    CatalogScript() {
        this(new CatalogCache(), Map.of());
    }

    CatalogScript(CatalogCache cache, Map<String, ?> join) {
        Protocol protocol =
                new CatalogProtocol(new Greeting("bot", "secret", Message.CAP_STATS), cache, () -> millis * 1_000_000);
        session = new Session(protocol, this, Runnable::run, Runnable::run);
        seated = session.connectAsync(join);
    }

    CatalogScript welcome(Catalog catalog) {
        session.receive(Harbour.welcome(CatalogWriter.write(catalog)));
        return this;
    }

    CatalogScript seat() {
        welcome(Harbour.CATALOG)
                .play(new Harbour(0, Tick.VIEW_COMPLETE).seat())
                .sent
                .clear();
        return this;
    }

    CatalogScript play(Harbour frame) {
        session.receive(frame.bytes());
        return this;
    }

    Message.Command lastCommand() {
        return ((Message.Commands) sent.get(sent.size() - 1)).commands().get(0);
    }

    String closing() {
        return session.closed().getNow(null).toString();
    }

    @Override
    public void open(Session session, byte[] message) {
        hello = MessageReader.hello(message);
    }

    @Override
    public void send(byte[] message) {
        sent.add(MessageReader.fromClient(Harbour.CATALOG, message));
    }

    @Override
    public void close(int code) {
        closes.add(code);
    }
}
