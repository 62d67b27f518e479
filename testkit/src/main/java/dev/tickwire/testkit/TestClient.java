package dev.tickwire.testkit;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.client.Closing;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Status;
import dev.tickwire.internal.testkit.Page;
import dev.tickwire.internal.testkit.VirtualServer;
import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * One player of a {@link TestServer}: the real Java client, on a link that takes no time. All that it tells is what it has
 * decoded from the server's bytes. What it does, it follows by running the game until every client has been sent the effect.
 */
public final class TestClient {
    /** Of the game's time. Any answer that is coming has come by then. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** After these a reloaded page gives up on its old seat, and asks for a new one. */
    private static final Set<Integer> NO_SEAT_TO_CLAIM =
            Set.of(CloseCode.NOT_FOUND, CloseCode.REPLACED, CloseCode.SEAT_GONE);

    private final VirtualServer server;
    private final Map<String, ?> fields;
    private Page page;

    TestClient(VirtualServer server, Page page, Map<String, ?> fields) {
        this.server = server;
        this.page = page;
        this.fields = fields;
    }

    /** Sends a command that has no params, and returns how it ended. */
    public Outcome send(String command) {
        return send(command, Map.of());
    }

    /** Sends a command with the game's own record, which may hold the game's entities and ticks, and returns how it ended. */
    public Outcome send(String command, Record params) {
        return send(command, page.writer().fields(params));
    }

    /**
     * Sends a command with its params by name, and returns how it ended.
     *
     * @throws IllegalArgumentException if the game has no such command, or the params don't fit it
     * @throws IllegalStateException if the client is dropped, so that no outcome would come
     */
    public Outcome send(String command, Map<String, ?> params) {
        if (page.isDropped() && !status().isFinal()) {
            throw new IllegalStateException("This client is dropped. Call resume() first, or use startSending().");
        }
        CompletableFuture<Outcome> outcome = startSending(command, params);
        await(outcome::isDone, "the outcome of " + command);
        return outcome.join();
    }

    /** Does what {@link #startSending(String, Map)} does, with no params. */
    public CompletableFuture<Outcome> startSending(String command) {
        return startSending(command, Map.of());
    }

    /** Does what {@link #startSending(String, Map)} does, with the game's own record. */
    public CompletableFuture<Outcome> startSending(String command, Record params) {
        return startSending(command, page.writer().fields(params));
    }

    /** Sends a command and lets no time pass, so that several share a tick. Don't wait for the future before time has. */
    public CompletableFuture<Outcome> startSending(String command, Map<String, ?> params) {
        server.flush();
        CompletableFuture<Outcome> outcome =
                page.client.send(command, page.writer().fields(params));
        server.flush();
        return outcome;
    }

    /** Cuts the link, which stays down until {@link #resume} or {@link #reload}. */
    public void drop() {
        server.flush();
        page.drop();
        server.sync();
    }

    /** Reconnects at once after a {@link #drop}. The {@link #status} then tells whether the seat was still there. */
    public void resume() {
        if (!page.isDropped()) throw new IllegalStateException("This client is not dropped. Call drop() first.");
        server.flush();
        page.resume();
        await(() -> status() == Status.CONNECTED || status().isFinal(), "its seat");
    }

    /**
     * Acts as a page that is reloaded: a new client claims the seat, or joins afresh if that is gone.
     *
     * @throws JoinException if it is turned away
     */
    public void reload() {
        server.flush();
        boolean claims = page.mayHaveSeat();
        page = page.reload();
        try {
            join();
        } catch (JoinException e) {
            if (!claims || !NO_SEAT_TO_CLAIM.contains(e.code())) throw e;
            page = page.reload();
            join();
        }
    }

    /** Gives up the seat. If the client is dropped, the server can't know, and holds the seat for its grace. */
    public void leave() {
        server.flush();
        page.client.close();
        server.sync();
    }

    /** Returns how the client stands with its seat. */
    public Status status() {
        return page.client.status();
    }

    /** Returns why the client has ended, if it has: it was turned away or kicked, it left, or the instance ended. */
    public Optional<Closing> closing() {
        return Optional.ofNullable(page.client.closed().getNow(null));
    }

    /** Returns the id of the client's instance. */
    public long instanceId() {
        return page.client.instanceId();
    }

    /** Returns all that the client has, as of its last update. */
    public GameView latest() {
        return page.client.latest();
    }

    /** Returns the client's own player. */
    public GameObject me() {
        return latest().me();
    }

    /** Tells whether the client has one of the game's entities or players. */
    public boolean sees(Entity entity) {
        return page.find(entity).isPresent();
    }

    /** Tells whether the client has another's player. */
    public boolean sees(TestClient other) {
        return sees(other.player());
    }

    /**
     * Returns one of the game's entities or players as this client has it.
     *
     * @throws AssertionError if it doesn't see it
     */
    public GameObject viewOf(Entity entity) {
        return page.find(entity)
                .orElseThrow(() -> new AssertionError("This client doesn't see that %s."
                        .formatted(entity.getClass().getSimpleName())));
    }

    /** Does what {@link #viewOf(Entity)} does, for another client's player. */
    public GameObject viewOf(TestClient other) {
        return viewOf(other.player());
    }

    /** Returns the events that the client has heard, oldest first. A command's refusal is not one. */
    public List<GameObject> events() {
        return page.log.events().stream().map(Page.Heard::event).toList();
    }

    /**
     * Returns the events of one type, as the game's records. A reference is the game's own entity, or null if this client
     * has never seen that, and a tick is the instance's.
     */
    public <E extends Record> List<E> events(Class<E> type) {
        String name = type.getSimpleName();
        if (server.model.schema().entities().stream()
                .noneMatch(each -> each.event() && each.name().equals(name))) {
            throw new IllegalArgumentException(
                    "%s is not one of the game's events. Give it to the builder's events().".formatted(name));
        }
        return page.log.events().stream()
                .filter(heard -> heard.event().type().equals(name))
                .map(heard -> heard.reader().record(type, heard.event()))
                .toList();
    }

    /** Forgets the events heard so far. */
    public void clearEvents() {
        page.log.events().clear();
    }

    /** Returns each message that the client has been sent, on all of its links, in hex. */
    public List<String> received() {
        return page.log.messages().stream().map(HexFormat.of()::formatHex).toList();
    }

    void join() {
        page.connect(fields, true);
        await(() -> status() != Status.CONNECTING, "a seat");
        if (page.hasPlayed()) return;
        Closing refusal = closing().orElseThrow();
        throw new JoinException(server.model.settings().name(), refusal.code(), refusal.reason());
    }

    void startJoining() {
        page.connect(fields, false);
        server.flush();
    }

    Player player() {
        return page.player();
    }

    /** An answer that is a close can come between two sends, so then the others have yet to be told. */
    private void await(BooleanSupplier condition, String what) {
        long startNanos = server.time.nanos();
        if (!server.runUntil(condition, PATIENCE)) {
            throw new AssertionError(
                    "This client is still waiting for %s after %s of the game's time. Its status is %s."
                            .formatted(what, PATIENCE, status()));
        }
        if (status().isFinal() && server.time.nanos() > startNanos) server.sync();
    }
}
