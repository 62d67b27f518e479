package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.Revision;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A well-behaved client on the JDK's WebSocket. It decodes every update, on the test's thread. */
final class Visitor implements WebSocket.Listener, AutoCloseable {
    private final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();
    private final ByteArrayOutputStream parts = new ByteArrayOutputStream();
    private final CompletableFuture<Closing> closing = new CompletableFuture<>();
    private final List<PackedMirror.Held> events = new ArrayList<>();
    private final Schema schema;

    final PackedMirror mirror;
    final WebSocket socket;
    long instanceId;

    Visitor(WebSocket.Builder builder, URI address, Schema schema) {
        this.schema = schema;
        this.mirror = PackedMirror.of(schema, Revision.ONE);
        this.socket = builder.buildAsync(address, this).join();
    }

    Visitor send(byte[] message) {
        socket.sendBinary(ByteBuffer.wrap(message), true).join();
        return this;
    }

    Visitor seated() throws InterruptedException {
        instanceId = new PackedMessages(schema, Revision.ONE).readWelcome(next());
        return until(mirror::isSeated);
    }

    Visitor until(BooleanSupplier condition) throws InterruptedException {
        long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(ServerFixture.PATIENCE_S);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadlineNanos)
                    .as("the wait for a state")
                    .isNegative();
            mirror.apply(next()).appeared().stream()
                    .filter(PackedMirror.Held::isEvent)
                    .forEach(events::add);
        }
        return this;
    }

    private byte[] next() throws InterruptedException {
        byte[] message = received.poll(ServerFixture.PATIENCE_S, TimeUnit.SECONDS);
        assertThat(message)
                .as("a message; the close is %s", closing.getNow(null))
                .isNotNull();
        return message;
    }

    Object shared(String field) {
        return mirror.objects().get(0).values().get(field);
    }

    Map<String, Object> me() {
        return mirror.objects().get(1).values();
    }

    int mine(String field) {
        return ((Number) me().get(field)).intValue();
    }

    /** Returns the values of the events of one type that it has decoded. */
    List<Map<String, Object>> events(String type) {
        return events.stream()
                .filter(event -> event.type().equals(type))
                .map(PackedMirror.Held::values)
                .toList();
    }

    /** Counts its objects, the instance included, but not the last update's events. */
    long held() {
        return mirror.objects().stream().filter(object -> !object.isEvent()).count();
    }

    boolean isOpen() {
        return !closing.isDone();
    }

    Closing closing() throws Exception {
        return closing.get(ServerFixture.PATIENCE_S, TimeUnit.SECONDS);
    }

    void leave() {
        socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join();
    }

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        while (data.hasRemaining()) parts.write(data.get());
        if (last) {
            received.add(parts.toByteArray());
            parts.reset();
        }
        from.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
        closing.complete(new Closing(code, reason));
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        closing.completeExceptionally(error);
    }

    @Override
    public void close() {
        socket.abort();
    }
}
