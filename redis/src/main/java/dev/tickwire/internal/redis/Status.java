package dev.tickwire.internal.redis;

import java.util.Map;

/** What a node says of itself with each report. */
record Status(double load, boolean hasRoom, boolean isDraining, long players, int instances, Map<String, Game> games) {
    /** @param hasRoom whether it is under its maxInstances */
    record Game(String schema, boolean hasRoom) {}
}
