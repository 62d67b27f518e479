package dev.tickwire.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.List;

/** Where a client asks to be seated. */
sealed interface Destination {
    int MAX_ROOM_BYTES = 64;

    record Anywhere() implements Destination {}

    record Room(String name) implements Destination {}

    record PublicInstance(long id) implements Destination {}

    /** Reads a request's query, or throws a {@link ProtocolException}. */
    static Destination of(Request request) {
        List<String> rooms = request.parameters("room");
        List<String> ids = request.parameters("instance");
        if (rooms.size() + ids.size() > 1) throw notFound("give one ?room= or one ?instance=, and no more");
        if (!rooms.isEmpty()) return room(rooms.get(0));
        if (ids.isEmpty()) return new Anywhere();
        if (!ids.get(0).matches("[0-9]{1,10}")) throw notFound("?instance= takes an instance's id, in decimal");
        return new PublicInstance(Long.parseLong(ids.get(0)));
    }

    private static Room room(String name) {
        // Bytes that are not UTF-8 decode to U+FFFD, which would put different names in one room.
        boolean isText = name.chars().noneMatch(c -> Character.isISOControl(c) || c == 0xfffd);
        if (name.isEmpty() || name.getBytes(UTF_8).length > MAX_ROOM_BYTES || !isText) {
            throw notFound("a room's name is 1 to " + MAX_ROOM_BYTES + " bytes of UTF-8, with no control characters");
        }
        return new Room(name);
    }

    private static ProtocolException notFound(String reason) {
        return new ProtocolException(CloseCode.NOT_FOUND, reason);
    }
}
