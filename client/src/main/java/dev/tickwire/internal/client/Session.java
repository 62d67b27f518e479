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
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The client's protocol half: bytes come in through {@link #receive} and go out through a {@link Link}. It has no
 * socket, thread or clock. The user's code is never called while its lock is held.
 */
public final class Session implements Client {
    /** Each holds a view, so listeners that never catch up would otherwise fill the heap. */
    static final int MAX_UPDATES_BEHIND = 4096;

    private final Object lock = new Object();
    private final Schema schema;
    private final PackedMessages messages;
    private final Link link;
    private final Mirror mirror;
    private final Listeners listeners;
    private final CallQueue completions;
    private final CommandQueue commands;
    private final CompletableFuture<Void> seated = new CompletableFuture<>();
    private final CompletableFuture<Closing> closed = new CompletableFuture<>();

    private boolean opened;
    private boolean welcomed;
    private @Nullable Closing closing;
    private volatile long instanceId;
    private long bytesReceived;
    private volatile @Nullable View latest;

    private record Ending(int code, String reason) implements Closing {
        @Override
        public String toString() {
            return reason.isEmpty() ? Integer.toString(code) : code + ": " + reason;
        }
    }

    /** With {@code Runnable::run} for both executors, all that a message causes happens inside {@link #receive}. */
    public Session(Schema schema, Link link, Executor listenerExecutor, Executor futureExecutor) {
        this.schema = schema;
        this.messages = new PackedMessages(schema);
        this.link = link;
        this.mirror = new Mirror(schema);
        this.listeners = new Listeners(schema, listenerExecutor);
        this.completions = new CallQueue(futureExecutor);
        this.commands = new CommandQueue(link, completions);
    }

    /** Takes the server's next message. One that can't be decoded ends the session, and the last view stays. */
    public void receive(byte[] message) {
        synchronized (lock) {
            if (closing != null) return;
            bytesReceived += message.length;
            try {
                if (welcomed) apply(message);
                else instanceId = messages.readWelcome(message);
                welcomed = true;
            } catch (ProtocolException e) {
                finish(e.code(), "a message from the server can't be decoded: " + e.reason());
            }
        }
        flush();
    }

    /** Ends the session, unless it has ended, and closes its link. */
    public void end(int code, String reason) {
        synchronized (lock) {
            finish(code, reason);
        }
        flush();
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
            end(interrupted.code(), interrupted.reason());
            throw joinException(interrupted);
        }
    }

    @Override
    public CompletableFuture<Void> connectAsync(Map<String, ?> join) {
        byte[] hello = messages.hello(join);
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
        return instanceId;
    }

    @Override
    public int tickRate() {
        return schema.tickRate();
    }

    @Override
    public long bytesReceived() {
        return locked(() -> bytesReceived);
    }

    @Override
    public CompletableFuture<Outcome> send(String command, Map<String, ?> params) {
        byte[] message = messages.cmd(command, params);
        requireSeated();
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
        end(CloseCode.NORMAL, "closed by the client");
        link.awaitClose();
    }

    private void apply(byte[] message) {
        Mirror.Update update = mirror.apply(message);
        if (update == null) return;
        if (latest == null) completions.add(() -> seated.complete(null));
        latest = update.view();
        commands.acknowledge(update.ack(), update.events());
        listeners.tell(update);
        if (listeners.backlog() > MAX_UPDATES_BEHIND) {
            finish(CloseCode.TRY_LATER, "this client's listeners are over " + MAX_UPDATES_BEHIND + " updates behind");
        }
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

    private View requireSeated() {
        View view = latest;
        if (view == null) throw new IllegalStateException("This client has no seat. Call connect, and let it finish.");
        return view;
    }

    private <T> T locked(Supplier<T> action) {
        synchronized (lock) {
            return action.get();
        }
    }
}
