package dev.tickwire.internal.session;

import java.net.InetAddress;
import java.util.List;
import java.util.function.Function;

/**
 * What admission is shown of a client, besides its join fields.
 *
 * @param headers gives a header's lines by its name
 */
public record Credentials(
        String token, String kind, boolean asksForDebug, Function<String, List<String>> headers, InetAddress address) {
    /** Keeps the token out of logs. */
    @Override
    public String toString() {
        return "the credentials of " + address;
    }
}
