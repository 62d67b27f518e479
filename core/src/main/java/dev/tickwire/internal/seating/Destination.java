package dev.tickwire.internal.seating;

/** Where a client asks to be seated. */
public sealed interface Destination {
    /** Any public instance of a pool. */
    record Pool(String key) implements Destination {}

    /** One by its id. A public one must be in the client's own pool. */
    record OneInstance(long id, String pool) implements Destination {}

    record Room(RoomName name) implements Destination {}

    /** A room that is to get an invite code. */
    record NewRoom() implements Destination {}
}
