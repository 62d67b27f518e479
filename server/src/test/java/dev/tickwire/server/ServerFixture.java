package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Starts servers on free loopback ports, makes their clients, and closes them all after each test. */
abstract class ServerFixture {
    static final int PATIENCE_S = 30;
    static final String SECRET = "AAAAAAAAAAAAAAAAAAAA-_";
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final BlockingQueue<String> log = new LinkedBlockingQueue<>();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    final MeterRegistry registry = new SimpleMeterRegistry();
    Server server;
    Game game;
    Catalog catalog;
    Schema schema;
    PackedMessages messages;

    /** It holds no seat, so that a test sees at once how each connection ended. */
    Game.Builder<?> lobby() {
        return Game.builder("lobby", Lobby.class, () -> new Lobby(log))
                .tickRate(50)
                .sendRate(50)
                .grace(Duration.ZERO);
    }

    void start(Game.Builder<?> definition) {
        start(definition, Server.builder());
    }

    void start(Game.Builder<?> definition, Server.Builder builder) {
        describe(definition);
        server = closeLater(
                builder.game(game).port(0).tcpPort(game, 0).metrics(registry).start());
    }

    /** Readies the clients for a game, wherever it runs. */
    void describe(Game.Builder<?> definition) {
        game = definition.build();
        catalog = new CatalogFormat(Bridge.get().model(game)).catalog();
        schema = Bridge.get().model(game).schema();
        messages = new PackedMessages(schema, Revision.ONE);
    }

    int port() {
        return server.port();
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : opened) resource.close();
    }

    byte[] hello(String name) {
        return messages.hello(Map.of("name", name));
    }

    byte[] add(int value) {
        return messages.cmd("add", Map.of("value", value));
    }

    Visitor connect(String target, String... headers) {
        WebSocket.Builder builder = HTTP.newWebSocketBuilder();
        for (int i = 0; i < headers.length; i += 2) builder.header(headers[i], headers[i + 1]);
        return closeLater(new Visitor(builder, URI.create("ws://127.0.0.1:" + port() + target), schema));
    }

    Visitor join(String name, String target) throws Exception {
        return connect(target).send(hello(name)).seated();
    }

    Visitor join(String name) throws Exception {
        return join(name, "/lobby");
    }

    /** Says hello as Ada, with a seat's secret in a subprotocol. */
    Visitor offerSecret(String target, String subprotocol) {
        WebSocket.Builder builder = HTTP.newWebSocketBuilder().subprotocols("tickwire", subprotocol);
        URI address = URI.create("ws://127.0.0.1:" + port() + target);
        return closeLater(new Visitor(builder, address, schema)).send(hello("Ada"));
    }

    Socket newSocket() throws IOException {
        return new Socket();
    }

    RawClient raw() throws IOException {
        return closeLater(new RawClient(newSocket(), port()));
    }

    /** Returns a raw client that has read its welcome. */
    RawClient joinRaw(String name) throws IOException {
        RawClient client = raw().upgrade("/lobby").send(RawClient.binary(hello(name)));
        messages.readWelcome(client.next(RawClient.BINARY));
        return client;
    }

    RawClient rawTcp() throws IOException {
        return closeLater(new RawClient(newSocket(), server.tcpPort(game)));
    }

    /** Returns a catalog client that has yet to say HELLO. */
    CatalogVisitor open(Via via) throws IOException {
        if (via == Via.WEBSOCKET) return openWebSocket("/lobby");
        RawClient raw = rawTcp();
        assertThat(raw.in.readNBytes(4)).as("what the server sends unasked").isEqualTo(SpecBytes.PREAMBLE);
        return new CatalogVisitor(raw.send(SpecBytes.PREAMBLE), via, catalog);
    }

    CatalogVisitor openWebSocket(String target, String... headerLines) throws IOException {
        String[] all = Stream.concat(Stream.of("Sec-WebSocket-Protocol: typhon.2"), Stream.of(headerLines))
                .toArray(String[]::new);
        return new CatalogVisitor(raw().upgrade(target, all), Via.WEBSOCKET, catalog);
    }

    CatalogVisitor join(String name, Via via) throws IOException {
        return open(via).send(new SpecBytes.Hello(name).bytes()).seated();
    }

    HttpResponse<String> request(String method, String target, String... headers) throws Exception {
        return request(port(), method, target, headers);
    }

    static HttpResponse<String> request(int port, String method, String target, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + target));
        if (headers.length > 0) request.headers(headers);
        return HTTP.send(
                request.method(method, HttpRequest.BodyPublishers.noBody()).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> get(String target, String... headers) throws Exception {
        return request("GET", target, headers);
    }

    static String header(HttpResponse<?> response, String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    /** Returns how often a limit has been counted. */
    long reached(String setting) {
        return (long) registry.get("tickwire.limits.reached")
                .tag("limit", setting)
                .counter()
                .count();
    }

    long gauge(String name) {
        return (long) registry.get(name).gauge().value();
    }

    /** Waits for what another thread is about to do, and tells no one of. */
    static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_S);
        while (!condition.call()) {
            assertThat(System.nanoTime() - deadlineNanos)
                    .as("the wait for %s", what)
                    .isNegative();
            Thread.sleep(5);
        }
    }

    /** Runs code in a visitor's instance. */
    void inInstanceOf(Visitor visitor, Consumer<Lobby> task) throws Exception {
        server.find(game, visitor.instanceId)
                .orElseThrow()
                .call(Lobby.class, lobby -> {
                    task.accept(lobby);
                    return null;
                })
                .get(PATIENCE_S, TimeUnit.SECONDS);
    }

    String nextLog() throws InterruptedException {
        return log.poll(PATIENCE_S, TimeUnit.SECONDS);
    }

    /** Checks that a client is still seated, and that its commands and updates still flow. */
    void assertPlaysOn(Visitor visitor) throws Exception {
        int before = visitor.mine("total");
        visitor.send(add(1)).until(() -> visitor.mine("total") == before + 1);
        assertThat(visitor.isOpen()).isTrue();
    }
}
