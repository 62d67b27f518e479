package dev.tickwire;

import dev.tickwire.internal.engine.Charter;
import java.util.Optional;

/** How an instance came to be. */
public final class Creation {
    private final Charter charter;

    Creation(Charter charter) {
        this.charter = charter;
    }

    /** Returns the id that clients are given, from 1 to 2^32 - 1. */
    public long instanceId() {
        return charter.id();
    }

    /** Returns this private room's name or invite code. Put it in a synced field for players to pass on. */
    public Optional<String> room() {
        return Optional.ofNullable(charter.room());
    }

    /** Returns the key of this public instance's {@linkplain Game.Builder#poolBy pool}, if the game has pools. */
    public Optional<String> pool() {
        return Optional.ofNullable(charter.pool()).filter(key -> !key.equals(Charter.ONLY_POOL));
    }

    /**
     * Returns the settings that a {@linkplain Game.Builder#invites(java.util.function.Function) host} or a {@linkplain
     * Setup#settings backend} gave.
     *
     * @throws ClassCastException if they are of another type
     */
    public <T> Optional<T> settings(Class<T> type) {
        Object settings = charter.settings();
        if (settings != null && !type.isInstance(settings)) {
            throw new ClassCastException("Setup.settings or invites gave this instance a %s, and not a %s."
                    .formatted(settings.getClass().getName(), type.getName()));
        }
        return Optional.ofNullable(settings).map(type::cast);
    }
}
