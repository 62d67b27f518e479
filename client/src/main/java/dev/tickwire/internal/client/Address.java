package dev.tickwire.internal.client;

import java.time.Duration;
import java.util.Optional;

/** Where a game is. Its text is its URL. */
public sealed interface Address permits GameAddress, TcpAddress {
    static Address parse(String url) {
        return TcpAddress.isOne(url) ? TcpAddress.parse(url) : GameAddress.parse(url);
    }

    /** Opens a real socket, which is freed if it takes longer than the timeout to open or to close. */
    Link open(Link.Request request, Link.Listener listener, Duration timeout);

    /** Returns the same game on the node that has a base URL, unless the client must not go there. */
    Optional<Address> onNode(String baseUrl);
}
