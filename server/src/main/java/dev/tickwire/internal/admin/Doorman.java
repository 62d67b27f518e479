package dev.tickwire.internal.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.security.MessageDigest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps other sites' pages, and anyone without the token, out of the admin port. */
final class Doorman {
    private static final String BEARER = "bearer ";

    private final @Nullable String token;

    Doorman(@Nullable String token) {
        this.token = token;
    }

    /**
     * Returns the refusal of a request, if it has earned one.
     *
     * @param isSecret false for the page's own files, which it needs in order to ask for the token
     */
    @Nullable
    Reply refuse(Request request, boolean isSecret) {
        // A site can point its own name at 127.0.0.1, and then passes for this origin. It can't know a token.
        Origin host = Origin.parse("http://" + Objects.requireNonNullElse(request.header(HttpHeaderNames.HOST), ""));
        if (host == null || (token == null && !host.isLoopback())) {
            return Reply.text(
                    HttpResponseStatus.FORBIDDEN,
                    "With no token, the admin port answers only to localhost, 127.0.0.1 and [::1].");
        }
        if (!Origin.isOwnOrAbsent(request) || (isSecret && isFromAnotherSite(request))) {
            return Reply.text(HttpResponseStatus.FORBIDDEN, "The admin port answers no other origin's page.");
        }
        if (token == null || !isSecret || bears(request, token)) return null;
        return Reply.text(
                        HttpResponseStatus.UNAUTHORIZED,
                        "Give the server's admin token, as Authorization: Bearer TOKEN.")
                .with(HttpHeaderNames.WWW_AUTHENTICATE, "Bearer");
    }

    /** An image or a script is fetched with no Origin. */
    private static boolean isFromAnotherSite(Request request) {
        return request.headers("Sec-Fetch-Site").stream().anyMatch(site -> site.endsWith("-site"));
    }

    private static boolean bears(Request request, String token) {
        String given = request.header(HttpHeaderNames.AUTHORIZATION);
        return given != null
                && given.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && MessageDigest.isEqual(
                        given.substring(BEARER.length()).strip().getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
