package dev.tickwire.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * An answer to a request.
 *
 * @param body what follows the head, to be read off the event loop and then closed; null if the head holds it all
 */
public record Reply(HttpResponse head, @Nullable InputStream body) {
    public static Reply of(HttpResponseStatus status, String contentType, byte[] content) {
        HttpResponse whole = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(content));
        return new Reply(whole, null)
                .describing(contentType, content.length)
                .with(HttpHeaderNames.CACHE_CONTROL, "no-store");
    }

    public static Reply text(HttpResponseStatus status, String line) {
        return of(status, ContentTypes.TEXT, (line + "\n").getBytes(UTF_8));
    }

    public static Reply badUrl() {
        return text(HttpResponseStatus.BAD_REQUEST, "Bad request: " + Request.BAD_URL + ".");
    }

    public static Reply notFound() {
        return text(HttpResponseStatus.NOT_FOUND, "Not found.");
    }

    public static Reply methodNotAllowed() {
        return text(HttpResponseStatus.METHOD_NOT_ALLOWED, "Use GET or HEAD.").with(HttpHeaderNames.ALLOW, "GET, HEAD");
    }

    static Reply empty(HttpResponseStatus status) {
        return new Reply(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.EMPTY_BUFFER), null);
    }

    public Reply with(CharSequence header, Object value) {
        head.headers().set(header, value);
        return this;
    }

    Reply describing(String contentType, long lengthBytes) {
        return with(HttpHeaderNames.CONTENT_TYPE, contentType)
                .with(HttpHeaderNames.CONTENT_LENGTH, lengthBytes)
                .with("x-content-type-options", "nosniff");
    }

    /** Lets a browser keep the content, provided that it asks before each use whether the tag still holds. */
    Reply tagged(String etag) {
        return with(HttpHeaderNames.ETAG, etag).with(HttpHeaderNames.CACHE_CONTROL, "no-cache");
    }
}
