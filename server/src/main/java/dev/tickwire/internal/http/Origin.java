package dev.tickwire.internal.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a page came from, in lower case.
 *
 * @param port empty for the scheme's default
 */
public record Origin(String scheme, String host, String port) {
    private static final Pattern FORM =
            Pattern.compile("([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\\[[0-9a-f:.]+])(?::([0-9]{1,5}))?/?");
    private static final Pattern LOOPBACK = Pattern.compile("(.+\\.)?localhost|127(\\.[0-9]{1,3}){3}|\\[::1]");

    /** Returns null for text that is no origin. */
    public static @Nullable Origin parse(String text) {
        Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) return null;
        String scheme = parts.group(1);
        String port = Objects.requireNonNullElse(parts.group(3), "");
        boolean isDefault =
                (scheme.equals("http") && port.equals("80")) || (scheme.equals("https") && port.equals("443"));
        return new Origin(scheme, parts.group(2), isDefault ? "" : port);
    }

    /** Tells whether a request comes from no page, the server's own, one on loopback, or one of those listed. */
    public static boolean isAllowed(Request request, Predicate<Origin> isListed) {
        String header = request.header(HttpHeaderNames.ORIGIN);
        if (header == null) return true;
        Origin origin = parse(header);
        if (origin == null) return false;
        return origin.isServerOf(request) || isListed.test(origin) || origin.isLoopback();
    }

    public static boolean isOwnOrAbsent(Request request) {
        String header = request.header(HttpHeaderNames.ORIGIN);
        if (header == null) return true;
        Origin origin = parse(header);
        return origin != null && origin.isServerOf(request);
    }

    /** The page's scheme stands in for the server's, which a proxy that ends TLS would hide. */
    private boolean isServerOf(Request request) {
        String named = request.header(HttpHeaderNames.HOST);
        return named != null && equals(parse(scheme + "://" + named));
    }

    public boolean isLoopback() {
        return LOOPBACK.matcher(host).matches();
    }
}
