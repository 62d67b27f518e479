package dev.tickwire.internal.seating;

import org.jspecify.annotations.Nullable;

/** Where a client asks to be seated. */
public sealed interface Destination {
    /** Any public instance of a pool. */
    record Pool(String key) implements Destination {}

    /** One by its id. A public one must be in the client's own pool. */
    record OneInstance(long id, String pool) implements Destination {}

    record Room(RoomName name) implements Destination {}

    /** A room that is to get an invite code: the one given, if a cluster has set it aside. */
    record NewRoom(@Nullable RoomName code) implements Destination {}

    /** Where an application's instance is if only its reservations lead to it. */
    record Unlisted() implements Destination {}
}
