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

/** A link over one of the JDK's WebSockets. */
@SuppressWarnings("FutureReturnValueIgnored") // A socket's failures all reach its listener, which ends the session.
final class WebSocketLink implements Link {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().executor(Threads.POOL).build();
    private static final int FIRST_APPLICATION_CODE = 3000;

    private final URI uri;
    private final List<String> subprotocols;
    private final Duration timeout;
    private final Watch watch;
    private final Writes<WebSocket> writes = new Writes<>();

    WebSocketLink(URI uri, List<String> subprotocols, Duration timeout) {
        this.uri = uri;
        this.subprotocols = subprotocols;
        this.timeout = timeout;
        this.watch = new Watch(timeout);
    }

    @Override
    public void open(Session session, byte[] hello) {
        send(hello);
        watch.start(session);
        // The session's own deadline comes first, and says more. This one frees the connection.
        WebSocket.Builder builder = HTTP.newWebSocketBuilder().connectTimeout(timeout.plusSeconds(1));
        if (!subprotocols.isEmpty()) {
            builder.subprotocols(
                    subprotocols.get(0), subprotocols.stream().skip(1).toArray(String[]::new));
        }
        builder.buildAsync(uri, new Receiver(session)).whenComplete((opened, failure) -> {
            if (failure == null) writes.begin(opened);
            else session.end(CloseCode.LINK_LOST, describe(failure));
        });
    }

    @Override
    public void send(byte[] message) {
        writes.add(socket -> socket.sendBinary(ByteBuffer.wrap(message), true));
    }

    @Override
    public void close(int code) {
        watch.stop();
        // The JDK refuses to send most codes below 3000. 1000 also frees the seat, which nothing will resume.
        int sent = code >= FIRST_APPLICATION_CODE ? code : CloseCode.NORMAL;
        writes.add(socket -> socket.sendClose(sent, ""));
        writes.abortAfter(timeout, WebSocket::abort);
    }

    @Override
    public void awaitClose() {
        writes.await();
    }

    @Override
    public String toString() {
        return uri.toString();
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
            // The JDK lets a server pick none of those offered, and that server would speak another wire.
            if (!subprotocols.isEmpty() && !webSocket.getSubprotocol().equals(subprotocols.get(0))) {
                session.end(CloseCode.PROTOCOL, "the server did not pick the subprotocol " + subprotocols.get(0));
            }
            webSocket.request(Long.MAX_VALUE);
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket webSocket, ByteBuffer data, boolean last) {
            int maxBytes = session.maxMessageBytes();
            if (data.remaining() > maxBytes - message.size()) {
                session.abandon(CloseCode.TOO_BIG, "a message from the server is over " + maxBytes + " bytes");
                return null;
            }
            byte[] part = new byte[data.remaining()];
            data.get(part);
            message.writeBytes(part);
            if (last) {
                session.receive(message.toByteArray());
                message.reset();
                watch.heard(session);
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket webSocket, CharSequence data, boolean last) {
            session.abandon(CloseCode.PROTOCOL, "the server sent a text message");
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
