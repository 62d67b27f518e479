package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.HelloPayload;
import dev.tickwire.internal.wire.catalog.Message;
import java.util.Map;

/** What a client says of itself in a HELLO. The kind and the token may be empty. */
public record Greeting(String kind, String token, int capabilities) {

    public Greeting {
        requireWithin(Message.Hello.MAX_KIND_BYTES, "kind", kind);
        requireWithin(Message.Hello.MAX_TOKEN_BYTES, "token", token);
    }

    Message.Hello hello(long knownCatalogHash, Map<String, ?> join) {
        return new Message.Hello(
                Catalog.MAJOR,
                Catalog.MINOR,
                capabilities,
                kind,
                token,
                new byte[Message.RESUME_TOKEN_BYTES],
                knownCatalogHash,
                HelloPayload.write(join));
    }

    static void requireWithin(int maxBytes, String setting, String text) {
        int bytes = text.getBytes(UTF_8).length;
        if (bytes > maxBytes) {
            throw new IllegalStateException(
                    "The %s has %d bytes, but this wire carries at most %d.".formatted(setting, bytes, maxBytes));
        }
    }

    /** Leaves the token out, so that it reaches no log. */
    @Override
    public String toString() {
        return "Greeting[kind=" + kind + "]";
    }
}
