package dev.tickwire.internal.catalog;

import org.jspecify.annotations.Nullable;

/** The reading of one command. It goes on past a value that doesn't fit, since a later one may break the protocol. */
final class Reading {
    final long clientTick;
    private String field = "";
    private @Nullable String misfit;

    Reading(long clientTick) {
        this.clientTick = clientTick;
    }

    /** Names the command's field that is being read. */
    void begin(String name) {
        field = name;
    }

    void require(boolean holds, Object value, String expected) {
        if (!holds && misfit == null) misfit = "%s is %s, but must be %s".formatted(field, value, expected);
    }

    /** Returns what is wrong with the first value that didn't fit, or null. */
    @Nullable
    String misfit() {
        return misfit;
    }
}
