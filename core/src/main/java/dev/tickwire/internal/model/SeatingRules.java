package dev.tickwire.internal.model;

import dev.tickwire.Arrival;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a game lets clients be seated.
 *
 * @param invites makes a room's settings, and is null unless clients may create rooms with codes
 * @param poolBy null for one pool
 * @param spectators for each instance
 */
public record SeatingRules(
        boolean roomsOnDemand,
        @Nullable Function<Arrival<?>, Optional<Object>> invites,
        @Nullable Function<Arrival<?>, ?> poolBy,
        int spectators,
        boolean tiesSeats,
        boolean isBackendOnly) {
    void check(Faults faults, boolean hasAdmission) {
        if (spectators < 0) faults.add("spectators", "is " + spectators, "Give 0 or more");
        if (roomsOnDemand && invites != null) {
            faults.add(
                    "The game",
                    "has invites() and roomsOnDemand(), so a mistyped code would create a room",
                    "Keep one");
        }
        if (isBackendOnly && (roomsOnDemand || invites != null)) {
            faults.add("The game", "is backendOnly(), and also lets clients create rooms", "Keep one");
        }
        if (tiesSeats && !hasAdmission) {
            faults.add(
                    "The game", "ties seats to identities, and with no admission nobody has one", "Add admission(…)");
        }
    }
}
