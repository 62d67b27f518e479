package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.CloseCode;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A link over one of the JDK's WebSockets. That can miss the end of a stream that comes while a message is being handled,
 * and then it is the session's deadline that finds the link dead.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A socket's failures all reach its listener, which ends the link.
final class WebSocketLink implements Link {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().executor(Threads.POOL).build();

    private final List<String> subprotocols;
    private final Listener listener;
    private final Duration timeout;
    private final Writes<WebSocket> writes = new Writes<>();
    private volatile boolean closed;

    private WebSocketLink(List<String> subprotocols, Listener listener, Duration timeout) {
        this.subprotocols = subprotocols;
        this.listener = listener;
        this.timeout = timeout;
    }

    static Link open(Link.Request request, Listener listener, Duration timeout) {
        WebSocketLink link = new WebSocketLink(request.subprotocols(), listener, timeout);
        link.send(request.hello());
        Threads.POOL.execute(() -> link.connect(URI.create(request.address() + request.query())));
        return link;
    }

    @Override
    public void send(byte[] message) {
        writes.add(socket -> socket.sendBinary(ByteBuffer.wrap(message), true));
    }

    @Override
    public void close(int code) {
        closed = true;
        int sent = code == CloseCode.SILENT ? code : CloseCode.NORMAL;
        writes.add(socket -> socket.sendClose(sent, ""));
        writes.abortAfter(timeout, WebSocket::abort);
    }

    @Override
    public void awaitClose() {
        writes.await();
    }

    private void connect(URI uri) {
        // The session's own deadline comes first, and says more. This one frees the connection.
        WebSocket.Builder builder = HTTP.newWebSocketBuilder()
                .connectTimeout(timeout.plusSeconds(1))
                .subprotocols(subprotocols.get(0), subprotocols.stream().skip(1).toArray(String[]::new));
        builder.buildAsync(uri, new Receiver()).whenComplete((opened, failure) -> {
            if (failure != null) listener.end(CloseCode.LINK_LOST, describe(failure));
            // A late hello could take the seat from a newer link.
            else if (closed) opened.abort();
            else writes.begin(opened);
        });
    }

    private static String describe(Throwable failure) {
        return failure.getCause() instanceof WebSocketHandshakeException refusal
                ? "the server answered HTTP %d, not as a WebSocket"
                        .formatted(refusal.getResponse().statusCode())
                : NetworkFailures.describe(failure);
    }

    /** The JDK calls this on one thread at a time, and answers pings by itself. */
    private final class Receiver implements WebSocket.Listener {
        private final ByteArrayOutputStream message = new ByteArrayOutputStream();

        @Override
        public void onOpen(WebSocket webSocket) {
            // The JDK lets a server pick none of those offered, and that server would speak another wire.
            if (!webSocket.getSubprotocol().equals(subprotocols.get(0))) {
                listener.refuse(CloseCode.PROTOCOL, "the server did not pick the subprotocol " + subprotocols.get(0));
            }
            webSocket.request(Long.MAX_VALUE);
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket webSocket, ByteBuffer data, boolean last) {
            int maxBytes = listener.maxMessageBytes();
            if (data.remaining() > maxBytes - message.size()) {
                listener.refuse(CloseCode.TOO_BIG, "a message from the server is over " + maxBytes + " bytes");
                return null;
            }
            byte[] part = new byte[data.remaining()];
            data.get(part);
            message.writeBytes(part);
            if (last) {
                listener.receive(message.toByteArray());
                message.reset();
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket webSocket, CharSequence data, boolean last) {
            listener.refuse(CloseCode.PROTOCOL, "the server sent a text message");
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket webSocket, int code, String reason) {
            // The JDK answers a broken stream with a close of 1000. If that got through, it would give the seat up.
            if (code == CloseCode.LINK_LOST) webSocket.abort();
            listener.end(code, code == CloseCode.LINK_LOST ? "the connection was lost" : reason);
            return null;
        }

        @Override
        public void onError(WebSocket webSocket, Throwable failure) {
            listener.end(CloseCode.LINK_LOST, describe(failure));
        }
    }
}
