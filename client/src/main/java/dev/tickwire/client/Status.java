package dev.tickwire.client;

/** How a client stands with its seat. A later release may add more. */
public enum Status {
    /** It has had no state yet. */
    CONNECTING,
    /** It is playing. */
    CONNECTED,
    /** The link was lost, and the client is trying to get back to its seat. Commands wait. */
    RECONNECTING,
    /** The server has another schema (4901). */
    OUT_OF_DATE,
    /** The seat was gone when the client came back (4903). A new client may join afresh. */
    SEAT_LOST,
    /** A newer connection took the seat (4902). */
    REPLACED,
    /** The server sent something that can't be decoded. The cause is also logged. */
    FAILED,
    /** It ended in any other way, such as by {@link Client#close} or a kick. */
    CLOSED;

    /** Tells whether the client has ended, so that no other status follows. */
    public boolean isFinal() {
        return this != CONNECTING && this != CONNECTED && this != RECONNECTING;
    }
}
