package dev.tickwire;

import java.time.Duration;

/** The connections behind an instance's players. Only Tickwire implements this, and a later release may add methods. */
public interface Seats {
    /** Returns the last measured round trip to a player's client: zero before the first, and with no connection. */
    Duration rtt(Player player);

    /** Tells whether a player's client is there now. It is not for a bot, nor from a drop until the resume. */
    boolean isConnected(Player player);

    /**
     * Sends a player the events that it is due, closes its connection, and runs {@link Instance#onLeave} at once. To a bot, or a player who has left, it
     * does nothing.
     *
     * @param code a close code of the game's own, from 4100 to 4899
     * @param reason what the client is told, cut to 123 bytes
     */
    void kick(Player player, int code, String reason);
}
