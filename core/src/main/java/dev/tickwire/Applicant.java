package dev.tickwire;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.session.Credentials;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;

/** A client that asks to be let in, as a game's {@linkplain Game.Builder#admission admission} sees it. */
public final class Applicant {
    private final Credentials credentials;
    private final Record fields;

    Applicant(Credentials credentials, Record fields) {
        this.credentials = credentials;
        this.fields = fields;
    }

    /** Returns the token that the client gave, which is empty if it gave none. Nothing has checked it. */
    public String token() {
        return credentials.token();
    }

    /**
     * Returns a header of the WebSocket's request, such as {@code Cookie}, by its name in any case. Repeated lines are
     * joined by commas. A TCP client has none.
     */
    public Optional<String> header(String name) {
        List<String> lines = credentials.headers().apply(requireNonNull(name, "name"));
        return lines.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", lines));
    }

    /** Returns the address that the connection came from, or the one that a proxy names, if the server trusts that proxy. */
    public InetAddress address() {
        return credentials.address();
    }

    /** Returns which of the game's {@linkplain Game.Builder#kinds kinds} the client claims to be. A packed client's is empty. */
    public String kind() {
        return credentials.kind();
    }

    /** Tells whether the client asks for what {@link Identity#withDebug} allows. */
    public boolean asksForDebug() {
        return credentials.asksForDebug();
    }

    /** Returns what the client gave to {@code connect}, as the game's join record. */
    public <J extends Record> J fields(Class<J> type) {
        return type.cast(fields);
    }
}
