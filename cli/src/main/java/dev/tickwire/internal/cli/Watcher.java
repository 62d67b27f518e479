package dev.tickwire.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tickwire.client.Client;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameView;
import dev.tickwire.client.JoinException;
import dev.tickwire.internal.client.Outline;
import dev.tickwire.internal.client.Protocol;
import dev.tickwire.internal.client.Surroundings;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.MessageReader;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** One client, whose news another thread takes in order. So output that is read slowly never holds up the link. */
final class Watcher implements Dialer.Tap, AutoCloseable {
    /** Each view holds on to its objects, so a reader that has paused must not let them pile up for ever. */
    private static final int MAX_WAITING = 20_000;

    private final Protocol protocol;
    private final Client client;
    private final BlockingQueue<News> waiting = new LinkedBlockingQueue<>();
    private volatile byte[] welcome = {};
    private volatile boolean isOver;
    private volatile boolean hearsEvents;

    /** A message comes first, then its events, and then the view after it. */
    sealed interface News {}

    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    record Received(byte[] message) implements News {}

    record Event(String type, Fields fields) implements News {}

    record Update(GameView view) implements News {}

    /** There is no more, for a reason that may be worth telling or a failure. */
    record End(String reason, boolean isFailure) implements News {}

    Watcher(Dialer dialer, Duration timeout) {
        Surroundings real = Surroundings.real(timeout, Runnable::run);
        protocol = dialer.newProtocol(false);
        client = dialer.newClient(1, protocol, real.links(), real.timers(), this);
    }

    /** Returns the instance's id once there is a first view. */
    long join(Map<String, ?> fields) {
        CompletableFuture<Boolean> hasView = new CompletableFuture<>();
        client.onUpdate(view -> {
            add(new Update(view));
            hasView.complete(true);
        });
        client.onClose(closing -> end(new End(
                "the connection ended: " + Dialer.describe(closing.code(), closing.reason()),
                closing.code() != CloseCode.NORMAL)));
        try {
            client.connect(fields);
        } catch (JoinException e) {
            throw Failure.at("could not join", Dialer.describe(e.code(), e.reason()));
        }
        hasView.join();
        return client.instanceId();
    }

    Outline outline() {
        return requireNonNull(protocol.outline());
    }

    /** Returns the catalog as the server sent it. Call this after a join on the catalog wire. */
    byte[] catalogJson() {
        return ((Message.Welcome) MessageReader.greeting(welcome)).catalogJson();
    }

    News next() throws InterruptedException {
        return waiting.take();
    }

    /** Ends the news after what has come so far. Any thread may call this. */
    void stop() {
        end(new End("", false));
    }

    @Override
    public void close() {
        client.close();
    }

    /** What a node said as it sent the client on is no part of the stream. */
    @Override
    public void opening() {
        waiting.removeIf(Received.class::isInstance);
        welcome = new byte[0];
    }

    @Override
    public void received(byte[] message) {
        if (welcome.length == 0) welcome = message;
        // On the catalog wire, the events are known from the welcome on.
        if (!hearsEvents && protocol.outline() != null) {
            hearsEvents = true;
            outline().eventTypes().forEach(type -> client.on(type, fields -> add(new Event(type, fields))));
        }
        add(new Received(message));
    }

    private void add(News news) {
        if (waiting.size() >= MAX_WAITING) end(new End("the output was read more slowly than the game sent it", true));
        if (!isOver) waiting.add(news);
    }

    private void end(End end) {
        if (!isOver) waiting.add(end);
        isOver = true;
    }
}
