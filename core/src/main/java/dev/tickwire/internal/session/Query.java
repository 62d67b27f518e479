package dev.tickwire.internal.session;

import dev.tickwire.internal.seating.Destination;
import dev.tickwire.internal.seating.RoomName;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a request's query asks for a seat. Its client's pool is not known until it is admitted.
 *
 * @param instanceId null unless it names one
 */
record Query(@Nullable RoomName room, @Nullable Long instanceId, boolean creates, boolean spectates) {
    /** Throws a {@link ProtocolException} if it asks for what there can't be. */
    static Query of(Caller caller) {
        List<String> rooms = caller.parameters("room");
        List<String> ids = caller.parameters("instance");
        boolean creates = !caller.parameters("create").isEmpty();
        boolean spectates = !caller.parameters("spectate").isEmpty();
        if (rooms.size() + ids.size() + (creates ? 1 : 0) > 1) {
            throw notFound("give one ?room=, one ?instance= or ?create, and no more");
        }
        if (creates && spectates) throw notFound("a spectator can't create a room");
        return new Query(
                rooms.isEmpty() ? null : room(rooms.get(0)), ids.isEmpty() ? null : id(ids.get(0)), creates, spectates);
    }

    /** A private room is in no pool, and a spectator may watch any instance that it names. */
    boolean needsPool() {
        return room == null && !creates && !(spectates && instanceId != null);
    }

    Destination destination(String pool) {
        if (room != null) return new Destination.Room(room);
        if (creates) return new Destination.NewRoom(null);
        return instanceId == null ? new Destination.Pool(pool) : new Destination.OneInstance(instanceId, pool);
    }

    private static RoomName room(String given) {
        RoomName name = RoomName.parse(given);
        if (name == null) throw notFound("there is no such room: " + RoomName.RULE);
        return name;
    }

    private static long id(String given) {
        if (!given.matches("[0-9]{1,10}")) throw notFound("?instance= takes an instance's id, in decimal");
        return Long.parseLong(given);
    }

    private static ProtocolException notFound(String reason) {
        return new ProtocolException(CloseCode.NOT_FOUND, reason);
    }
}
