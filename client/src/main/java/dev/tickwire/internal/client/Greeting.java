package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.catalog.Message;
import java.util.random.RandomGenerator;

/** What a client says of itself in every HELLO. The kind may be empty. */
public record Greeting(String kind, int capabilities) {

    public Greeting {
        requireWithin(Message.Hello.MAX_KIND_BYTES, "kind", kind);
    }

    static byte[] secret(int length, RandomGenerator random) {
        byte[] secret = new byte[length];
        random.nextBytes(secret);
        return secret;
    }

    public static void requireWithin(int maxBytes, String setting, String text) {
        int bytes = text.getBytes(UTF_8).length;
        if (bytes > maxBytes) {
            throw new IllegalStateException(
                    "The %s has %d bytes, but this wire carries at most %d.".formatted(setting, bytes, maxBytes));
        }
    }
}
