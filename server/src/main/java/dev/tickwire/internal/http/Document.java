package dev.tickwire.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.UUID;

/** Text that is the same for as long as the server runs. */
public final class Document {
    private final String contentType;
    private final byte[] content;
    private final String etag;

    public Document(String contentType, String text) {
        this.contentType = contentType;
        this.content = text.getBytes(UTF_8);
        this.etag = "\"" + UUID.nameUUIDFromBytes(content) + "\"";
    }

    public Reply answer(Request request) {
        if (request.holds(etag))
            return Reply.empty(HttpResponseStatus.NOT_MODIFIED).tagged(etag);
        return Reply.of(HttpResponseStatus.OK, contentType, content).tagged(etag);
    }
}
