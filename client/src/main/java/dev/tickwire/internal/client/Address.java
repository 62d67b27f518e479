package dev.tickwire.internal.client;

import java.time.Duration;
import java.util.List;

/** Where a game is. */
public sealed interface Address permits GameAddress, TcpAddress {
    /**
     * Returns a link that is not yet open.
     *
     * @param query names a room or an instance, or is empty
     * @param subprotocols for a WebSocket to offer, of which the server must pick the first
     */
    Link link(String query, List<String> subprotocols, Duration timeout);
}
