package dev.tickwire.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;

/**
 * Where in a game a client asks to be, and whether it is only to watch.
 *
 * @param place a part of a query, or empty for any open instance
 */
public record Destination(String place, boolean spectates) {
    public static final Destination ANYWHERE = new Destination("", false);

    private static final String NEW_ROOM = "create";

    public Destination inRoom(String name) {
        return new Destination("room=" + URLEncoder.encode(name, UTF_8).replace("+", "%20"), spectates);
    }

    public Destination inInstance(long id) {
        return new Destination("instance=" + id, spectates);
    }

    public Destination inNewRoom() {
        return new Destination(NEW_ROOM, spectates);
    }

    public Destination asSpectator() {
        return new Destination(place, true);
    }

    /** Throws if no server could grant this. */
    public void check() {
        if (spectates && place.equals(NEW_ROOM)) {
            throw new IllegalStateException(
                    "A spectator can't create a room, which would have no player. Leave out spectate() or createRoom().");
        }
    }

    /** Returns the query of a client that has had no welcome, with its question mark unless it is empty. */
    public String query() {
        if (!spectates) return place.isEmpty() ? "" : "?" + place;
        return place.isEmpty() ? "?spectate" : "?" + place + "&spectate";
    }

    /**
     * Returns the query of a client that has a seat. It never asks for a second room.
     *
     * @param instanceId zero if the server has named none yet
     */
    String queryToReturn(long instanceId) {
        if (instanceId != 0) return ANYWHERE.inInstance(instanceId).query();
        return place.equals(NEW_ROOM) ? "" : query();
    }
}
