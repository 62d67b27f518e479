package dev.tickwire.internal.cluster;

import java.util.List;

/**
 * One server of a cluster, as it last told of itself.
 *
 * @param load from 0 to 1
 */
public record Node(
        PublicUrl url,
        int slot,
        boolean isSelf,
        State state,
        double load,
        long players,
        int instances,
        List<Hosted> games) {
    public enum State {
        UP,
        /** It is at its maxLoad. */
        FULL,
        DRAINING,
        /** It has missed its heartbeats, or has yet to register again. */
        LATE
    }

    /** A game, with its packed schema's hash in hex. */
    public record Hosted(String name, String schema) {}
}
