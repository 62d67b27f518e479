package dev.tickwire.internal.client;

import dev.tickwire.client.JoinException;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaReader;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.CatalogReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A game's URL, from which those of its socket and its schema follow. */
public final class GameAddress implements Address {
    public static final int MAX_SCHEMA_BYTES = 16 << 20;

    /** What follows "http" or "ws", such as {@code s://play.example.com/arena}. */
    private final String rest;

    private GameAddress(String rest) {
        this.rest = rest;
    }

    /** Reads the URL of a game, or of its {@code schema.json}. */
    public static GameAddress parse(String url) {
        if (!url.matches("(?is)(http|ws)s?://.*")) {
            throw notAGame(url, "it must start with http://, https://, ws:// or wss://");
        }
        URI uri = withHost(url);
        String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
        if (uri.getRawQuery() != null || uri.getRawFragment() != null) throw notAGame(url, "it goes on after the name");
        String path = uri.getRawPath().replaceFirst("(/schema\\.json|/+)$", "");
        if (path.isEmpty()) throw notAGame(url, "it names no game");
        return new GameAddress(scheme.replaceFirst("http|ws", "") + "://" + uri.getRawAuthority() + path);
    }

    static URI withHost(String url) {
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            throw notAGame(url, e.getReason().toLowerCase(Locale.ROOT));
        }
        if (uri.getHost() == null || uri.getPort() > 0xffff) throw notAGame(url, "its host or port is not valid");
        return uri;
    }

    @Override
    public Link open(Link.Request request, Link.Listener listener, Duration timeout) {
        return WebSocketLink.open(request, listener, timeout);
    }

    /** A client that has TLS goes nowhere without it, because it would send its token and its secret there. */
    @Override
    public Optional<Address> onNode(String baseUrl) {
        try {
            GameAddress node = parse(baseUrl.replaceFirst("/+$", "") + rest.substring(rest.lastIndexOf('/')));
            return hasTls() && !node.hasTls() ? Optional.empty() : Optional.of(node);
        } catch (IllegalArgumentException notAGame) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return "ws" + rest;
    }

    /** Fetches the schema, or throws a {@link JoinException} whose reason names the URL. */
    public Schema fetchSchema(Duration timeout) {
        return fetch("schema", timeout, SchemaReader::read);
    }

    /** Fetches the catalog, and fails as {@link #fetchSchema} does. */
    public Catalog fetchCatalog(Duration timeout) {
        return fetch("catalog", timeout, CatalogReader::read);
    }

    private <T> T fetch(String what, Duration timeout, Function<byte[], T> reader) {
        try {
            return reader.apply(download(what, (int) Math.min(Integer.MAX_VALUE, timeout.toMillis())));
        } catch (IOException e) {
            throw failure(what, CloseCode.LINK_LOST, NetworkFailures.describe(e), e);
        } catch (IllegalArgumentException e) {
            throw failure(what, CloseCode.MALFORMED, String.valueOf(e.getMessage()), e);
        } catch (ProtocolException e) {
            throw failure(what, CloseCode.MALFORMED, e.reason(), e);
        }
    }

    private byte[] download(String what, int timeoutMillis) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) URI.create(urlOf(what)).toURL().openConnection();
        try {
            http.setConnectTimeout(timeoutMillis);
            http.setReadTimeout(timeoutMillis);
            int status = http.getResponseCode();
            if (status == 404) throw failure(what, CloseCode.NOT_FOUND, "the server has no such game (HTTP 404)", null);
            if (status != 200) throw new IOException("the server answered HTTP " + status);
            try (InputStream body = http.getInputStream()) {
                byte[] json = body.readNBytes(MAX_SCHEMA_BYTES + 1);
                if (json.length <= MAX_SCHEMA_BYTES) return json;
                throw failure(what, CloseCode.TOO_BIG, "the " + what + " is over 16 MiB", null);
            }
        } finally {
            http.disconnect();
        }
    }

    private boolean hasTls() {
        return rest.startsWith("s");
    }

    private String urlOf(String what) {
        return "http" + rest + "/" + what + ".json";
    }

    private JoinException failure(String what, int code, String reason, @Nullable Throwable cause) {
        JoinException failure = new JoinException("http" + rest, code, urlOf(what) + ": " + reason);
        failure.initCause(cause);
        return failure;
    }

    private static IllegalArgumentException notAGame(String url, String why) {
        return new IllegalArgumentException(
                "%s is not a game's URL: %s. One looks like http://127.0.0.1:7777/arena.".formatted(url, why));
    }
}
