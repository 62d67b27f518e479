package dev.tickwire.internal.client;

import java.net.URI;
import java.time.Duration;
import java.util.List;

/** A game's TCP port. */
public record TcpAddress(String host, int port) implements Address {
    public static boolean isOne(String url) {
        return url.matches("(?is)tcp://.*");
    }

    public static TcpAddress parse(String url) {
        if (!url.matches("(?i)tcp://[^/?#@]+:\\d+/?")) {
            throw new IllegalArgumentException(
                    "%s is not a game's TCP port, which has a host, a port and no more, like tcp://127.0.0.1:7778."
                            .formatted(url));
        }
        URI uri = GameAddress.withHost(url);
        return new TcpAddress(uri.getHost(), uri.getPort());
    }

    @Override
    public Link link(String query, List<String> subprotocols, Duration timeout) {
        if (!query.isEmpty()) {
            throw new IllegalStateException(
                    "A TCP port can't be asked for a room or an instance. Give the game's http:// URL.");
        }
        return new TcpLink(this, timeout);
    }

    @Override
    public String toString() {
        return "tcp://" + host + ":" + port;
    }
}
