package dev.tickwire.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A packed client that follows no 4904, and offers just the subprotocols that a test gives it. */
final class Bare implements WebSocket.Listener, AutoCloseable {
    /** A welcome has the code 0, and the instance's id as its text. */
    record Answer(int code, String text) {}

    private final CompletableFuture<Answer> answer = new CompletableFuture<>();
    final CompletableFuture<Integer> closed = new CompletableFuture<>();
    private final CompletableFuture<WebSocket> socket;

    /** @param version the node whose schema it has */
    Bare(Site.Node node, Site.Node version, String query, String... subprotocols) {
        byte[] hello = new PackedMessages(Bridge.get().model(version.game()).schema(), Revision.NEWEST)
                .hello(Map.of("mode", ""));
        WebSocket.Builder builder = Site.HTTP.newWebSocketBuilder();
        if (subprotocols.length > 0) builder.subprotocols("tickwire", subprotocols);
        socket = builder.buildAsync(URI.create(node.url().replace("http", "ws") + "/hall" + query), this)
                .thenCompose(open -> open.sendBinary(ByteBuffer.wrap(hello), true));
    }

    static String ticket(String purpose, int seat, int attempt) {
        return "%s.%022d.client.%d".formatted(purpose, seat, attempt);
    }

    Answer answer() {
        socket.join();
        return answer.join();
    }

    long instanceId() {
        assertThat(answer().code()).as(answer().text()).isZero();
        return Long.parseLong(answer().text());
    }

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        if (!answer.isDone())
            answer.complete(new Answer(0, Integer.toUnsignedString(data.getInt(data.position() + Integer.BYTES))));
        from.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
        answer.complete(new Answer(code, reason));
        closed.complete(code);
        return null;
    }

    /** Cuts the link, which leaves a seat held. */
    @Override
    public void close() {
        socket.join().abort();
    }
}
