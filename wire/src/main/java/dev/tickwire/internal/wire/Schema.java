package dev.tickwire.internal.wire;

import java.util.List;
import java.util.stream.Stream;

/**
 * A game's tables: all that a client needs to know of it. Every list is in schema order.
 *
 * @param holdTicks for how long a budget may hold an object's changes back, or zero for a game that has none
 */
public record Schema(
        String game,
        int tickRate,
        int sendRate,
        int holdTicks,
        List<Field> join,
        List<Field> instance,
        List<Field> player,
        List<Field> owner,
        List<EntityType> entities,
        List<CommandType> commands) {

    /** The type names that clients give to the two kinds of object that are no entity. */
    public static final String INSTANCE = "instance";

    public static final String PLAYER = "player";

    /** The library's event that tells a sender why a command was not applied. */
    public static final String REFUSED = "Refused";

    /** The library's events that are for a client's own use, and that it hides. */
    public static final String ROUND_TRIP = "RoundTrip";

    public static final String COMMAND_BACKLOG = "CommandBacklog";
    public static final String SEAT_RESUMED = "SeatResumed";

    /** The params in which a client gives the time on its screen: a tick, and 256ths of one. */
    public static final String RENDER_TICK = "renderTick";

    public static final String RENDER_PART = "renderPart";

    /** The ack has eight bits, so it could not tell more commands apart. */
    public static final int MAX_COMMANDS_AHEAD = 255;

    public record EntityType(String name, boolean event, List<Field> fields) {}

    public record CommandType(String name, List<Field> fields) {}

    /** Returns the fields of a viewer's own player: the public ones, then the owner's. */
    public List<Field> ownPlayer() {
        return Stream.concat(player.stream(), owner.stream()).toList();
    }
}
