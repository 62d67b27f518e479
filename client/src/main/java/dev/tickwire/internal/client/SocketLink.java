package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.CloseCode;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The client's socket half: one of the JDK's WebSockets, and the deadline for hearing from it. */
@SuppressWarnings("FutureReturnValueIgnored") // A socket's failures all reach its listener, which ends the session.
public final class SocketLink implements Link {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().executor(Threads.POOL).build();
    private static final int MAX_MESSAGE_BYTES = 64 << 20;
    private static final int FIRST_APPLICATION_CODE = 3000;
    private static final long CLOSE_WAIT_MILLIS = 1000;

    private final URI uri;
    private final Duration timeout;
    private final CompletableFuture<WebSocket> socket = new CompletableFuture<>();

    /** The last write. The JDK takes one at a time, so each is chained to the one before. */
    private CompletableFuture<WebSocket> written = socket;

    private CompletableFuture<Void> alarm = new CompletableFuture<>();
    private boolean closed;
    private volatile long heardNanos;

    public SocketLink(URI uri, Duration timeout) {
        this.uri = uri;
        this.timeout = timeout;
    }

    @Override
    public void open(Session session, byte[] hello) {
        heardNanos = System.nanoTime();
        send(hello);
        watch(session);
        // The session's own deadline comes first, and says more. This one frees the connection.
        HTTP.newWebSocketBuilder()
                .connectTimeout(timeout.plusSeconds(1))
                .buildAsync(uri, new Receiver(session))
                .whenComplete((opened, failure) -> {
                    if (failure == null) socket.complete(opened);
                    else session.end(CloseCode.LINK_LOST, describe(failure));
                });
    }

    @Override
    public synchronized void send(byte[] message) {
        written = written.thenComposeAsync(open -> open.sendBinary(ByteBuffer.wrap(message), true), Threads.POOL);
    }

    @Override
    public synchronized void close(int code) {
        closed = true;
        alarm.cancel(false);
        // The JDK refuses to send most codes below 3000. 1000 also frees the seat, which nothing will resume.
        int sent = code >= FIRST_APPLICATION_CODE ? code : CloseCode.NORMAL;
        written = written.thenComposeAsync(open -> open.sendClose(sent, ""), Threads.POOL);
        // A server that never answers the close must not keep the connection.
        Executor later = CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS, Threads.POOL);
        socket.thenAcceptAsync(WebSocket::abort, later);
    }

    @Override
    public void awaitClose() {
        if (!socket.isDone()) return;
        try {
            lastWrite().get(CLOSE_WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            // The connection is gone or stuck. The server will count that as a drop, which also ends the seat.
        }
    }

    @Override
    public String toString() {
        return uri.toString();
    }

    private synchronized CompletableFuture<WebSocket> lastWrite() {
        return written;
    }

    /** A server sends an update each second even when nothing changes, so a long silence means a dead link. */
    private void watch(Session session) {
        long leftMillis = timeout.toMillis() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - heardNanos);
        if (leftMillis <= 0) {
            String awaited = session.isSeated() ? "update" : "state";
            session.end(CloseCode.SILENT, "no %s arrived within %d ms".formatted(awaited, timeout.toMillis()));
            return;
        }
        synchronized (this) {
            if (closed) return;
            alarm = new CompletableFuture<Void>().completeOnTimeout(null, leftMillis, TimeUnit.MILLISECONDS);
            alarm.thenRunAsync(() -> watch(session), Threads.POOL);
        }
    }

    private static String describe(Throwable failure) {
        return failure.getCause() instanceof WebSocketHandshakeException refusal
                ? "the server answered HTTP %d, not as a WebSocket"
                        .formatted(refusal.getResponse().statusCode())
                : GameAddress.describe(failure);
    }

    /** The JDK calls this on one thread at a time, and answers pings by itself. */
    private final class Receiver implements WebSocket.Listener {
        private final Session session;
        private final ByteArrayOutputStream message = new ByteArrayOutputStream();

        Receiver(Session session) {
            this.session = session;
        }

        @Override
        public void onOpen(WebSocket webSocket) {
            webSocket.request(Long.MAX_VALUE);
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket webSocket, ByteBuffer data, boolean last) {
            if (data.remaining() > MAX_MESSAGE_BYTES - message.size()) {
                session.end(CloseCode.TOO_BIG, "a message from the server is over 64 MiB");
                return null;
            }
            byte[] part = new byte[data.remaining()];
            data.get(part);
            message.writeBytes(part);
            if (last) {
                session.receive(message.toByteArray());
                message.reset();
                if (session.isSeated()) heardNanos = System.nanoTime();
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket webSocket, CharSequence data, boolean last) {
            session.end(CloseCode.PROTOCOL, "the server sent a text message");
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket webSocket, int code, String reason) {
            session.end(code, code == CloseCode.LINK_LOST ? "the connection was lost" : reason);
            return null;
        }

        @Override
        public void onError(WebSocket webSocket, Throwable failure) {
            session.end(CloseCode.LINK_LOST, describe(failure));
        }
    }
}
