package dev.tickwire.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.wire.CloseCode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Set;

/** The base URL at which clients reach one node, with no slash at its end. It is the reason of a 4904. */
public record PublicUrl(String text) {
    private static final Set<String> SCHEMES = Set.of("http", "https", "ws", "wss");
    private static final Set<String> WILDCARDS = Set.of("0.0.0.0", "[::]");

    /** Throws an {@link IllegalArgumentException} if clients couldn't be sent there. */
    public static PublicUrl parse(String given) {
        String text = given.strip().replaceFirst("/+$", "");
        URI uri;
        try {
            uri = new URI(text);
        } catch (URISyntaxException e) {
            throw unfit(given, "is not a URL");
        }
        if (uri.getScheme() == null || !SCHEMES.contains(uri.getScheme())) {
            throw unfit(given, "doesn't begin with http://, https://, ws:// or wss://");
        }
        if (uri.getUserInfo() != null) throw unfit(given, "has a user in it");
        if (uri.getHost() == null || uri.getPort() == 0 || uri.getPort() > 0xffff)
            throw unfit(given, "has no valid host and port");
        if (WILDCARDS.contains(uri.getHost()))
            throw unfit(given, "is an address to listen on, and not one to connect to");
        if (uri.getQuery() != null || uri.getFragment() != null) throw unfit(given, "goes on after its path");
        if (uri.toASCIIString().length() > CloseCode.MAX_REASON_BYTES) {
            throw unfit(
                    given,
                    "is longer than the %d bytes that a close frame holds".formatted(CloseCode.MAX_REASON_BYTES));
        }
        return new PublicUrl(uri.toASCIIString());
    }

    /** Returns it as the base of HTTP requests. */
    public String http() {
        return text.replaceFirst("^ws", "http");
    }

    /** Returns that of the pages which the node serves. */
    public Origin origin() {
        URI uri = URI.create(http());
        return requireNonNull(Origin.parse(uri.getScheme() + "://" + uri.getRawAuthority()));
    }

    /** Any password is left out, since this may be Redis's URL in the wrong place. */
    private static IllegalArgumentException unfit(String given, String fault) {
        return new IllegalArgumentException(
                "The public URL \"%s\" %s. Give the one at which players reach this very node, such as https://node-1.example.com"
                        .formatted(given.replaceFirst("//.*@", "//…@"), fault));
    }
}
