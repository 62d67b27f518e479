package dev.tickwire.internal.client;

import java.time.Duration;
import java.util.function.Supplier;

/**
 * Where a session connects, and how it keeps at it.
 *
 * @param token gives the empty text for none
 * @param timeout how long a link may take to bring its first state
 * @param silence how long it may be silent after that
 */
public record Settings(
        Address address,
        Destination destination,
        Supplier<String> token,
        boolean reconnect,
        Duration timeout,
        Duration silence) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);
    public static final Duration DEFAULT_SILENCE = Duration.ofSeconds(5);

    public static Settings defaults(String url) {
        return new Settings(Address.parse(url), Destination.ANYWHERE, () -> "", true, DEFAULT_TIMEOUT, DEFAULT_SILENCE);
    }
}
