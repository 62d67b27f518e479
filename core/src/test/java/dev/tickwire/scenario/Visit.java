package dev.tickwire.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.engine.Link;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.session.Caller;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.packed.PackedMessages;
import dev.tickwire.internal.wire.packed.Revision;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One connection to a {@link Hall}, on either wire: the server's end of the socket, and a client that decodes. */
final class Visit implements Peer, Link, Caller {
    final String name;
    String token;
    String mode = "";
    /** Whether a packed client brings no secret. */
    boolean isBare;

    int closeCode;
    String closeReason;
    private final Hall hall;
    private final Wire wire;
    private final String secret;
    private final PackedMessages messages;
    private final Guest packed;
    private final CatalogGuest catalog;
    private byte[] resumeToken;
    private int attempt;
    private boolean isReturn;
    private String query;
    private Session session;

    Visit(Hall hall, Wire wire, String name, String secret) {
        this.hall = hall;
        this.wire = wire;
        this.name = name;
        this.secret = secret;
        token = name;
        resumeToken = secret.substring(6).getBytes(UTF_8);
        messages = new PackedMessages(hall.model.schema(), Revision.TWO);
        packed = new Guest(hall.model.schema(), Revision.TWO);
        catalog = new CatalogGuest(new CatalogFormat(hall.model));
    }

    Visit open(String given) {
        query = given;
        run(() -> session = hall.venue.open(this, this));
        return this;
    }

    Visit hello() {
        byte[] payload =
                "{\"name\":\"%s\",\"mode\":\"%s\"}".formatted(name, mode).getBytes(UTF_8);
        return say(
                wire == Wire.PACKED
                        ? messages.hello(Map.of("name", name, "mode", mode))
                        : new Message.Hello(
                                        dev.tickwire.internal.wire.catalog.Catalog.MAJOR,
                                        0,
                                        isReturn ? 0 : Message.CAP_JOIN,
                                        "",
                                        token,
                                        resumeToken,
                                        0,
                                        payload)
                                .toBytes());
    }

    /** Makes the same client's next attempt: a return if it has had a welcome, and otherwise its join again. */
    Visit again() {
        Visit next = new Visit(hall, wire, name, secret);
        next.token = token;
        next.mode = mode;
        next.attempt = attempt + 1;
        next.isReturn = isReturn || isWelcomed();
        next.resumeToken = catalog.welcome == null ? resumeToken : catalog.welcome.resumeToken();
        return next.open(packed.instanceId != 0 ? "instance=" + packed.instanceId : query)
                .hello();
    }

    Visit command(String command) {
        return say(wire == Wire.PACKED ? messages.cmd(command, Map.of()) : catalog.message(command, Map.of()));
    }

    void cut() {
        end(Parting.LINK_LOST);
    }

    void leave() {
        end(Parting.byClose(1000));
    }

    boolean isOpen() {
        return session != null;
    }

    boolean isWelcomed() {
        return packed.instanceId != 0 || catalog.welcome != null;
    }

    List<Object> playerNames() {
        if (wire == Wire.PACKED) return packed.each("player", "name");
        return catalog.all("player").stream()
                .map(held -> held.values().get("name"))
                .toList();
    }

    int drinks() {
        return ((Number) (wire == Wire.PACKED
                                ? packed.me()
                                : catalog.mirror().self().values())
                        .get("drinks"))
                .intValue();
    }

    List<Object> heard(String type, String field) {
        return (wire == Wire.PACKED ? packed.heard(type) : catalog.heard(type))
                .stream().map(values -> values.get(field)).toList();
    }

    void assertClosed(int code, String reason) {
        assertThat(closeCode).as(closeReason).isEqualTo(code);
        assertThat(closeReason).contains(reason);
    }

    private Visit say(byte[] message) {
        if (session != null) run(() -> session.onMessage(message));
        return this;
    }

    private void run(Runnable task) {
        try {
            task.run();
        } catch (ProtocolException fault) {
            close(fault.code(), fault.reason());
        }
    }

    private void end(Parting parting) {
        Session ending = session;
        session = null;
        if (ending != null) ending.onEnd(parting);
    }

    @Override
    public List<String> parameters(String key) {
        return Stream.of(query.split("&"))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair[0].equals(key))
                .map(pair -> pair.length == 1 ? "" : pair[1])
                .toList();
    }

    @Override
    public List<String> headers(String header) {
        return List.of();
    }

    @Override
    public List<String> subprotocols() {
        String auth = "auth." + Base64.getUrlEncoder().encodeToString(token.getBytes(UTF_8));
        return isBare
                ? List.of(auth)
                : List.of(auth, "%s.%s.c.%d".formatted(isReturn ? "resume" : "join", secret, attempt));
    }

    @Override
    public Wire wire() {
        return wire;
    }

    @Override
    public InetAddress address() {
        return InetAddress.getLoopbackAddress();
    }

    @Override
    public Link link() {
        return this;
    }

    @Override
    public void later(Runnable task) {
        hall.tasks.add(() -> {
            if (session != null) run(task);
        });
    }

    @Override
    public void noteAdmitted() {}

    @Override
    public void notePing(Supplier<byte[]> pong) {}

    @Override
    public void noteApplied(long tick) {}

    @Override
    public void closeWithoutKick(int code, String reason, Parting parting) {
        closeCode = code;
        closeReason = reason;
        end(parting);
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public void send(byte[] bytes, int length) {
        if (session != null) (wire == Wire.PACKED ? packed : catalog).send(bytes, length);
    }

    @Override
    public void close(int code, String reason) {
        closeWithoutKick(code, reason, Parting.byServer(code));
    }

    @Override
    public Duration rtt() {
        return Duration.ZERO;
    }
}
