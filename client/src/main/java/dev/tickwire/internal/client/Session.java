package dev.tickwire.internal.client;

import dev.tickwire.client.Client;
import dev.tickwire.client.Closing;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Snapshot;
import dev.tickwire.client.Subscription;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The client on either wire: bytes come in through {@link #receive} and go out through a {@link Link}. It has no
 * socket, thread or clock. The user's code is never called while its lock is held.
 */
public final class Session implements Client {
    /** Each holds a view, so listeners that never catch up would otherwise fill the heap. */
    static final int MAX_UPDATES_BEHIND = 4096;

    private final Object lock = new Object();
    private final Protocol protocol;
    private final Link link;
    private final Listeners listeners;
    private final CallQueue completions;
    private final CommandQueue commands;
    private final CompletableFuture<Void> seated = new CompletableFuture<>();
    private final CompletableFuture<Closing> closed = new CompletableFuture<>();

    private boolean opened;
    private @Nullable Closing closing;
    private long bytesReceived;
    private volatile @Nullable View latest;

    /** With {@code Runnable::run} for both executors, all that a message causes happens inside {@link #receive}. */
    public Session(Protocol protocol, Link link, Executor listenerExecutor, Executor futureExecutor) {
        this.protocol = protocol;
        this.link = link;
        this.listeners = new Listeners(listenerExecutor);
        this.completions = new CallQueue(futureExecutor);
        this.commands = new CommandQueue(link, completions);
        listeners.know(protocol.outline());
    }

    /** Takes the server's next message. One that can't be decoded ends the session, and the last view stays. */
    public void receive(byte[] message) {
        synchronized (lock) {
            if (closing != null) return;
            bytesReceived += message.length;
            try {
                Protocol.News news = protocol.receive(message);
                listeners.know(protocol.outline());
                if (news instanceof Update update) apply(update);
                if (news instanceof Ending kick) finish(kick.code(), kick.reason());
                keepAlive();
            } catch (ProtocolException e) {
                leave(e.code(), "a message from the server can't be decoded: " + e.reason());
            }
        }
        flush();
    }

    /** Ends the session because its link has ended. Like {@link #abandon}, it does nothing a second time. */
    public void end(int code, String reason) {
        synchronized (lock) {
            finish(code, reason);
        }
        flush();
    }

    /** Ends the session from this side, and tells the server so. */
    void abandon(int code, String reason) {
        synchronized (lock) {
            leave(code, reason);
        }
        flush();
    }

    /** Sends a ping if one is due, and returns the milliseconds until the next. */
    public long keepAlive() {
        return locked(() -> closing == null ? protocol.keepAlive(link::send) : Long.MAX_VALUE);
    }

    int maxMessageBytes() {
        return protocol.maxMessageBytes();
    }

    /** Tells whether the first state has arrived. */
    public boolean isSeated() {
        return latest != null;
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
            abandon(interrupted.code(), interrupted.reason());
            throw joinException(interrupted);
        }
    }

    @Override
    public CompletableFuture<Void> connectAsync(Map<String, ?> join) {
        byte[] hello = protocol.hello(join);
        synchronized (lock) {
            if (opened || closing != null) {
                throw new IllegalStateException("A client connects once. Build another to connect again.");
            }
            opened = true;
        }
        link.open(this, hello);
        return seated.copy();
    }

    @Override
    public Snapshot latest() {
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
        return locked(() -> bytesReceived);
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
    public Subscription onUpdate(Consumer<? super Snapshot> listener) {
        return locked(() -> listeners.onUpdate(listener));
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
        abandon(CloseCode.NORMAL, "closed by the client");
        link.awaitClose();
    }

    private void apply(Update update) {
        if (latest == null) completions.add(() -> seated.complete(null));
        latest = update.view();
        commands.acknowledge(update.ack(), update.refusals());
        listeners.tell(update);
        if (listeners.backlog() > MAX_UPDATES_BEHIND) {
            leave(CloseCode.TRY_LATER, "this client's listeners are over " + MAX_UPDATES_BEHIND + " updates behind");
        }
    }

    private void leave(int code, String reason) {
        if (closing == null) protocol.sayGoodbye(code, link::send);
        finish(code, reason);
    }

    private void finish(int code, String reason) {
        if (closing != null) return;
        Ending ending = new Ending(code, reason);
        closing = ending;
        link.close(code);
        commands.close("the connection closed (" + ending + ")");
        listeners.tell(ending);
        completions.add(() -> closed.complete(ending));
        if (latest == null) completions.add(() -> seated.completeExceptionally(joinException(ending)));
    }

    private void flush() {
        completions.flush();
        listeners.flush();
    }

    private JoinException joinException(Closing ending) {
        return new JoinException(link.toString(), ending.code(), ending.reason());
    }

    private Outline outline() {
        Outline outline = protocol.outline();
        if (outline == null) throw noSeat();
        return outline;
    }

    private View requireSeated() {
        View view = latest;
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
}
