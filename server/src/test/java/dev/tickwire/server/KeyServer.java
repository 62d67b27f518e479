package dev.tickwire.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves a JWKS on loopback, as well or as badly as a test says. */
final class KeyServer implements AutoCloseable {
    final AtomicInteger requests = new AtomicInteger();
    final CompletableFuture<Void> stalled = new CompletableFuture<>();

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final URI url;
    private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
    private volatile int status;
    private volatile String body;

    KeyServer(JWK... keys) throws IOException {
        publish(keys);
        http.createContext("/keys", this::serve);
        http.start();
        url = URI.create("http://127.0.0.1:" + http.getAddress().getPort() + "/keys");
    }

    URI url() {
        return url;
    }

    void publish(JWK... keys) {
        answer(200, new JWKSet(List.of(keys)).toString());
    }

    void answer(int status, String body) {
        this.status = status;
        this.body = body;
    }

    /** From now on each answer stops after its first byte, until {@link #carryOn}. */
    void stall() {
        gate = new CompletableFuture<>();
    }

    void carryOn() {
        gate.complete(null);
    }

    private void serve(HttpExchange exchange) throws IOException {
        requests.incrementAndGet();
        byte[] bytes = body.getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().add("Location", url.toString());
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes, 0, 1);
            exchange.getResponseBody().flush();
            if (!gate.isDone()) stalled.complete(null);
            gate.join();
            exchange.getResponseBody().write(bytes, 1, bytes.length - 1);
        }
    }

    @Override
    public void close() {
        carryOn();
        http.stop(0);
    }
}
