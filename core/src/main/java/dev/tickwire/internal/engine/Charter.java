package dev.tickwire.internal.engine;

import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an instance is made with.
 *
 * @param pool null for a private one
 * @param guests null for one that a client's join has made
 */
public record Charter(
        long id,
        @Nullable String room,
        @Nullable String pool,
        @Nullable Object settings,
        @Nullable Guests guests) {
    /** That of every public instance of a game with no pools. */
    public static final String ONLY_POOL = "";

    /**
     * Whom a backend's instance waits for.
     *
     * @param reserved identities' ids
     * @param patience how long it keeps their seats, and waits for a first player
     */
    public record Guests(Set<String> reserved, Duration patience, boolean isKeptEmpty) {}

    public Set<String> reserved() {
        return guests == null ? Set.of() : guests.reserved;
    }
}
