package dev.tickwire.internal.client;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** A game's TCP port. */
public record TcpAddress(String host, int port) implements Address {
    static boolean isOne(String url) {
        return url.matches("(?is)tcp://.*");
    }

    static TcpAddress parse(String url) {
        if (!url.matches("(?i)tcp://[^/?#@]+:\\d+/?")) {
            throw new IllegalArgumentException(
                    "%s is not a game's TCP port, which has a host, a port and no more, like tcp://127.0.0.1:7779."
                            .formatted(url));
        }
        URI uri = GameAddress.withHost(url);
        return new TcpAddress(uri.getHost(), uri.getPort());
    }

    @Override
    public Link open(Link.Request request, Link.Listener listener, Duration timeout) {
        return TcpLink.open(this, request.hello(), listener, timeout);
    }

    /** A base URL says nothing of that node's TCP ports. */
    @Override
    public Optional<Address> onNode(String baseUrl) {
        return Optional.empty();
    }

    @Override
    public String toString() {
        return "tcp://" + host + ":" + port;
    }
}
