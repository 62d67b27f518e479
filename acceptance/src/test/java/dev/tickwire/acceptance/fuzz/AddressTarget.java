package dev.tickwire.acceptance.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.client.Address;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;

/** A game's URL as a user gives it, and a node's as a server does. They are only parsed, and never looked up. */
final class AddressTarget implements Target {
    private static final Address SECURE = Address.parse("wss://game.test/arena");

    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        "https://game.test:8443/a%20b/arena/schema.json",
                        "ws://[::1]:7777/arena//", "tcp://game.test:7778")
                .map(url -> url.getBytes(UTF_8))
                .toList();
    }

    @Override
    public boolean accepts(byte[] input) {
        String url = new String(input, UTF_8);
        SECURE.onNode(url).ifPresent(node -> {
            if (!"wss".equals(URI.create(node.toString()).getScheme())) throw new AssertionError("TLS was given up");
        });
        Address address;
        try {
            address = Address.parse(url);
        } catch (IllegalArgumentException refusal) {
            if (String.valueOf(refusal.getMessage()).contains(" is not a game's ")) return false;
            throw refusal;
        }
        if (URI.create(address.toString()).getHost() == null) throw new AssertionError("The address has no host");
        return true;
    }
}
