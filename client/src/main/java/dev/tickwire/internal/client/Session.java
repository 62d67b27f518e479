package dev.tickwire.internal.client;

import dev.tickwire.client.Client;
import dev.tickwire.client.Closing;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Status;
import dev.tickwire.client.Subscription;
import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The client on either wire. It has no socket, thread or clock, and never calls the user's code while its lock is held.
 *
 * <p>To run one in virtual time, retries and all, give it links and timers of your own:
 *
 * <pre>{@code
 * Client client = new Session(
 *         new PackedProtocol(schema), // or new CatalogProtocol(new Greeting("", 0), new CatalogCache())
 *         Settings.defaults("ws://game.test/arena"), // never looked up
 *         Surroundings.inline(opener, timers, new SplittableRandom(seed)));
 * client.connectAsync(join); // connect would block
 * }</pre>
 *
 * <p>The opener is called for each attempt, with the query, subprotocols and hello to hand the server. Pass the server's
 * messages to that attempt's {@link Link.Listener#receive}, and its close or a cut (1006) to {@link Link.Listener#end},
 * but never from within a call to the opener or a link. To make a black hole, pass on nothing. With the same seed and
 * the same calls, a session does the same again.
 */
public final class Session implements Client {
    /** Each holds a view, so listeners that never catch up would otherwise fill the heap. */
    static final int MAX_UPDATES_BEHIND = 4096;

    private final Object lock = new Object();
    private final Protocol protocol;
    private final boolean reconnects;
    private final boolean spectates;
    private final RandomGenerator random;
    private final Line line;
    private final Listeners listeners;
    private final CallQueue completions;
    private final CommandQueue commands;
    private final CompletableFuture<Void> seated = new CompletableFuture<>();
    private final CompletableFuture<Closing> closed = new CompletableFuture<>();

    private boolean opened;
    private @Nullable Closing closing;
    private volatile Status status = Status.CONNECTING;
    private volatile @Nullable FrozenView latest;

    public Session(Protocol protocol, Settings settings, Surroundings surroundings) {
        this.protocol = protocol;
        reconnects = settings.reconnect();
        spectates = settings.destination().spectates();
        random = surroundings.random();
        listeners = new Listeners(surroundings.listenerExecutor());
        completions = new CallQueue(surroundings.executor());
        line = new Line(new Owner(), protocol, settings, surroundings);
        commands = new CommandQueue(line::send, completions);
        listeners.know(protocol.outline());
    }

    @Override
    public void connect(Map<String, ?> join) {
        try {
            connectAsync(join).get();
        } catch (ExecutionException e) {
            // Made anew, so that its stack trace shows the caller.
            throw joinException(closed.join());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            Ending interrupted = new Ending(CloseCode.NORMAL, "the thread was interrupted");
            act(() -> line.leave(interrupted));
            throw joinException(interrupted);
        }
    }

    @Override
    public CompletableFuture<Void> connectAsync(Map<String, ?> join) {
        synchronized (lock) {
            if (opened || closing != null) {
                throw new IllegalStateException("A client connects once. Build another to connect again.");
            }
            protocol.prepare(join, reconnects, random);
            opened = true;
        }
        line.dial();
        return seated.copy();
    }

    @Override
    public Status status() {
        return status;
    }

    @Override
    public GameView latest() {
        return requireSeated();
    }

    @Override
    public long instanceId() {
        requireSeated();
        return protocol.instanceId();
    }

    @Override
    public int tickRate() {
        return outline().tickRate();
    }

    @Override
    public Optional<Duration> rtt() {
        return protocol.rtt();
    }

    @Override
    public long bytesReceived() {
        return locked(line::bytesReceived);
    }

    @Override
    public CompletableFuture<Outcome> send(String command, Map<String, ?> params) {
        long tick = requireSeated().tick();
        Supplier<byte[]> message = protocol.command(command, outline().withRenderTime(command, params, tick));
        return locked(() -> commands.send(message));
    }

    @Override
    public CompletableFuture<Outcome> setRegion(double minX, double minY, double maxX, double maxY) {
        requireSeated();
        Supplier<byte[]> message = protocol.region(minX, minY, maxX, maxY);
        return locked(() -> commands.send(message));
    }

    @Override
    public Subscription on(String type, Consumer<? super Fields> listener) {
        return locked(() -> listeners.on(type, listener));
    }

    @Override
    public Subscription onAppear(String type, Consumer<? super GameObject> listener) {
        Subscription subscription = locked(() -> listeners.onAppear(type, listener, latest));
        listeners.flush();
        return subscription;
    }

    @Override
    public Subscription onGone(String type, Consumer<? super GameObject> listener) {
        return locked(() -> listeners.onGone(type, listener));
    }

    @Override
    public Subscription onBytes(int type, Consumer<? super byte[]> listener) {
        return locked(() -> listeners.onBytes(type, listener));
    }

    @Override
    public Subscription onUpdate(Consumer<? super GameView> listener) {
        return locked(() -> listeners.onUpdate(listener));
    }

    @Override
    public Subscription onStatus(Consumer<? super Status> listener) {
        return locked(() -> listeners.onStatus(listener));
    }

    @Override
    public Subscription onClose(Consumer<? super Closing> listener) {
        Subscription subscription = locked(() -> listeners.onClose(listener, closing));
        listeners.flush();
        return subscription;
    }

    @Override
    public CompletableFuture<Closing> closed() {
        return closed.copy();
    }

    @Override
    public void close() {
        act(() -> line.leave(new Ending(CloseCode.NORMAL, "closed by the client")));
        line.awaitClose();
    }

    private void act(Runnable action) {
        synchronized (lock) {
            action.run();
        }
        completions.flush();
        listeners.flush();
    }

    private JoinException joinException(Closing ending) {
        return new JoinException(line.toString(), ending.code(), ending.reason());
    }

    private Outline outline() {
        Outline outline = protocol.outline();
        if (outline == null) throw noSeat();
        return outline;
    }

    private FrozenView requireSeated() {
        FrozenView view = latest;
        if (view == null) throw noSeat();
        return view;
    }

    private static IllegalStateException noSeat() {
        return new IllegalStateException("This client has no seat. Call connect, and let it finish.");
    }

    private <T> T locked(Supplier<T> action) {
        synchronized (lock) {
            return action.get();
        }
    }

    private final class Owner implements Line.Owner {
        @Override
        public void act(Runnable action) {
            Session.this.act(action);
        }

        @Override
        public void apply(@Nullable Update news) {
            listeners.know(protocol.outline());
            if (news == null) return;
            Update update = spectates ? news.forSpectator() : news;
            if (latest == null) completions.add(() -> seated.complete(null));
            latest = update.view();
            commands.acknowledge(update.ack(), update.refusals());
            become(Status.CONNECTED);
            listeners.tell(update);
            if (listeners.backlog() > MAX_UPDATES_BEHIND) {
                String reason = "this client's listeners are over " + MAX_UPDATES_BEHIND + " updates behind";
                line.leave(new Ending(CloseCode.TRY_LATER, reason));
            }
        }

        @Override
        public void noteDrop() {
            commands.pause();
            if (latest != null) become(Status.RECONNECTING);
        }

        @Override
        public void noteEnd(Ending ending, Status last) {
            closing = ending;
            become(last);
            commands.close("the connection closed (" + ending + ")");
            listeners.tell(ending);
            completions.add(() -> closed.complete(ending));
            if (latest == null) completions.add(() -> seated.completeExceptionally(joinException(ending)));
        }

        private void become(Status next) {
            if (status == next) return;
            status = next;
            listeners.tell(next);
        }
    }
}
