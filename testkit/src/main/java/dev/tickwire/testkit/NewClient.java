package dev.tickwire.testkit;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Identity;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.client.Destination;
import dev.tickwire.internal.testkit.Page;
import dev.tickwire.internal.testkit.Profile;
import dev.tickwire.internal.testkit.Records;
import dev.tickwire.internal.testkit.VirtualServer;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A client's options, before it joins. Each join makes another client, with the options as they are then. */
public final class NewClient {
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

    private final VirtualServer server;
    private final SplittableRandom random;
    private final Map<String, List<String>> headers = new HashMap<>();
    private Wire wire;
    private String kind = "";
    private Destination destination = Destination.ANYWHERE;
    private Supplier<String> token = () -> "";
    private InetAddress address = InetAddress.getLoopbackAddress();
    private @Nullable Identity identity;
    private Duration admissionTime = Duration.ZERO;

    NewClient(VirtualServer server, SplittableRandom random, Wire wire) {
        this.server = server;
        this.random = random;
        this.wire = wire;
    }

    /** Picks the wire, in place of the server's default. */
    public NewClient wire(Wire wire) {
        this.wire = requireNonNull(wire, "wire");
        return this;
    }

    /** Says which of the game's kinds of session this is. Only the catalog wire carries it. */
    public NewClient kind(String kind) {
        this.kind = requireNonNull(kind, "kind");
        return this;
    }

    /** Asks for a private room, by its name or invite code. */
    public NewClient room(String name) {
        destination = destination.inRoom(name);
        return this;
    }

    /** Asks for one instance. */
    public NewClient instance(long id) {
        destination = destination.inInstance(id);
        return this;
    }

    /** Asks for a new private room with an invite code. */
    public NewClient createRoom() {
        destination = destination.inNewRoom();
        return this;
    }

    /** Asks to watch and take no seat. */
    public NewClient spectate() {
        destination = destination.asSpectator();
        return this;
    }

    /** Gives a token for the game's admission. */
    public NewClient token(String token) {
        requireNonNull(token, "token");
        return token(() -> token);
    }

    /** Gives a source of tokens, which is asked for each attempt to connect. */
    public NewClient token(Supplier<String> token) {
        this.token = requireNonNull(token, "token");
        return this;
    }

    /** Adds a line to the request's headers. */
    public NewClient header(String name, String value) {
        headers.merge(
                name.toLowerCase(Locale.ROOT),
                List.of(value),
                (some, more) -> Stream.concat(some.stream(), more.stream()).toList());
        return this;
    }

    /** Sets the IPv4 or IPv6 address that admission is shown. Nothing is looked up or sent. The default is loopback. */
    public NewClient address(String literal) {
        try {
            // The JDK takes text in brackets for an IPv6 address or for nothing, and never for a name to look up.
            address = InetAddress.getByName(
                    literal.matches(OCTET + "(\\." + OCTET + "){3}") ? literal : "[" + literal + "]");
            return this;
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(
                    "\"%s\" is no IP address. One looks like 192.0.2.7.".formatted(literal), e);
        }
    }

    /** Lets the client in as this identity, without asking the game's admission. */
    public NewClient identity(Identity identity) {
        this.identity = requireNonNull(identity, "identity");
        return this;
    }

    /** Holds each decision of admission back for a time. From 5 s on, the client is closed with 1013 first. */
    public NewClient admissionTakes(Duration time) {
        admissionTime = TestServer.checked("time", time);
        return this;
    }

    /**
     * Joins, and runs the game until the client has its first state and the others have been told. If admission has gone
     * to another thread, this waits for it while the game's time stands still.
     *
     * @param fields the game's join record
     * @throws JoinException if the client is turned away
     */
    public TestClient join(Record fields) {
        return join(Records.Writer.UNSEATED.fields(fields));
    }

    /** Does what {@link #join(Record)} does, with the fields by name. */
    public TestClient join(Map<String, ?> fields) {
        TestClient client = make(fields);
        client.join();
        return client;
    }

    /** Sends the hello and lets no time pass, so that a test can race joins, or settle an admission itself. */
    public TestClient startJoining(Record fields) {
        return startJoining(Records.Writer.UNSEATED.fields(fields));
    }

    /** Does what {@link #startJoining(Record)} does, with the fields by name. */
    public TestClient startJoining(Map<String, ?> fields) {
        TestClient client = make(fields);
        client.startJoining();
        return client;
    }

    private TestClient make(Map<String, ?> fields) {
        server.flush();
        destination.check();
        Profile profile =
                new Profile(wire, kind, destination, token, Map.copyOf(headers), address, identity, admissionTime);
        return new TestClient(
                server, new Page(server, profile, random.split()), Records.Writer.UNSEATED.fields(fields));
    }
}
