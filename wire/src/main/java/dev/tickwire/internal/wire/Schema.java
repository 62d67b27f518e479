package dev.tickwire.internal.wire;

import java.util.List;
import java.util.stream.Stream;

/** A game's tables: all that a client needs to know of it. Every list is in schema order. */
public record Schema(
        String game,
        int tickRate,
        int sendRate,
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

    /** The ack has eight bits, so it could not tell more commands apart. */
    public static final int MAX_COMMANDS_AHEAD = 255;

    public record EntityType(String name, boolean event, List<Field> fields) {}

    public record CommandType(String name, List<Field> fields) {}

    /** Returns the fields of a viewer's own player: the public ones, then the owner's. */
    public List<Field> ownPlayer() {
        return Stream.concat(player.stream(), owner.stream()).toList();
    }
}
