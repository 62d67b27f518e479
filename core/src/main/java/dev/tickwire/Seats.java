package dev.tickwire;

import java.time.Duration;

/** Who may join an instance, and the connections behind its players. Only Tickwire implements this, and a later release may add methods. */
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

    /** Sets how long one player's seat is held from a drop, up to a week. It also applies to a hold that has begun. */
    void setGrace(Player player, Duration grace);

    /** Tells whether a player is a {@linkplain Arrival#isSpectator spectator}'s, from the end of {@code onJoin} on. */
    boolean isSpectator(Player player);

    /** Returns how many spectators have joined and not left. */
    int spectatorCount();

    /**
     * Takes no new player from now on, and leaves the listing. Returns to a seat, reserved seats and spectators still get
     * in.
     */
    void lock();

    /** Undoes {@link #lock}. */
    void unlock();

    /** Tells whether it is locked. */
    boolean isLocked();

    /** Gives this instance a number of seats other than the game's. Nobody who has one loses it. */
    void resize(int count);

    /** Sets what the listing says of this instance, <b>to anyone who asks</b>. It is read now, as up to 2 KiB of JSON. */
    void setMetadata(Record metadata);
}
