package dev.tickwire.internal.guard;

/** What a server lets one client's address have. Any thread may call it, under any lock. */
public interface Quota {
    Quota UNLIMITED = new Quota() {};

    /** Throws an {@link OverLimit} if the address has so many seats held that it may take no new one. */
    default void checkNewSeat() {}

    /** Tells whether one more seat may be held through a drop, and if so counts it. */
    default boolean tryHoldSeat() {
        return true;
    }

    default void releaseSeat() {}

    /** Throws an {@link OverLimit} if the address has been guessing, before it can learn whether this guess is right. */
    default void checkRoomLookup() {}

    default void noteUnknownRoom() {}

    /** Counts a room as the address's creation, or throws an {@link OverLimit}. */
    default void takeRoom() {}

    default void releaseRoom() {}
}
