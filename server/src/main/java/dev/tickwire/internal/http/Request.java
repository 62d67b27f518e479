package dev.tickwire.internal.http;

import dev.tickwire.internal.session.Caller;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An HTTP request's target and headers. */
public final class Request implements Caller {
    /** What is wrong with one that has no valid path or query. */
    public static final String BAD_URL = "the URL is not properly percent-encoded";

    private static final Pattern PRINTABLE = Pattern.compile("/[!-~]*");
    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final Pattern SCHEME_AND_HOST = Pattern.compile("^(?i:https?)://[^/?]*/?");

    private final HttpRequest http;
    private final QueryStringDecoder target;

    public Request(HttpRequest http) {
        this.http = http;
        String pathAndQuery = SCHEME_AND_HOST.matcher(http.uri()).replaceFirst("/");
        this.target = QueryStringDecoder.builder().semicolonIsNormalChar(true).build(pathAndQuery);
    }

    /** Tells whether {@link #path} can be decoded. */
    public boolean hasValidPath() {
        return PRINTABLE.matcher(target.uri()).matches()
                && !BROKEN_ESCAPE.matcher(target.rawPath()).find();
    }

    /** Tells whether {@link #parameters} can be decoded. */
    public boolean hasValidQuery() {
        return !BROKEN_ESCAPE.matcher(target.rawQuery()).find();
    }

    public String path() {
        return target.path();
    }

    @Override
    public List<String> parameters(String name) {
        return target.parameters().getOrDefault(name, List.of());
    }

    public @Nullable String header(CharSequence name) {
        return http.headers().get(name);
    }

    @Override
    public List<String> headers(String name) {
        return http.headers().getAll(name);
    }

    @Override
    public List<String> subprotocols() {
        return http.headers().getAll(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL).stream()
                .flatMap(line -> Stream.of(line.split(",", -1)))
                .map(String::trim)
                .toList();
    }

    boolean isHead() {
        return http.method().equals(HttpMethod.HEAD);
    }

    /** Tells whether the client already has the version with this tag. */
    boolean holds(String etag) {
        return http.headers().getAll(HttpHeaderNames.IF_NONE_MATCH).stream()
                .anyMatch(tags -> tags.contains(etag) || tags.equals("*"));
    }

    /** Returns this address with a slash after its path. It is relative, so it holds behind a proxy's prefix too. */
    String asFolder() {
        String path = target.rawPath();
        String query = target.rawQuery();
        return "." + path.substring(path.lastIndexOf('/')) + "/" + (query.isEmpty() ? "" : "?" + query);
    }
}
