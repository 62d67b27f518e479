package dev.tickwire.internal.model;

import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Schema;
import java.util.List;

/** An event type, with its index among the schema's entities. */
public record EventModel(int typeIndex, RecordMapping mapping, Codec.RecordOf codec) {
    /** The library's event for a command that was not applied, which it names by its number mod 256. */
    public record Refused(
            @Range(min = 0, max = 255) int command,
            @MaxSize(bytes = 200) String reason) {}

    /** The library's event for those that a viewer fell too far behind to be sent. */
    public record EventsLost(int count) {}

    /** The library's event for a client that can't time its own link. */
    public record RoundTrip(@Range(min = 0, max = 0xffff) int ms) {}

    /** The library's event for a client whose {@code perTick} commands have all had to wait this long, at least. */
    public record CommandBacklog(@Range(min = 0, max = 255) int ticks) {}

    /**
     * The library's event for what a client that carries on needs from its earlier connections.
     *
     * @param clockZero when the client's first connection to the seat began
     */
    public record SeatResumed(
            @Sync(as = Sync.Role.TICK) long clockZero,
            @MaxSize(items = Schema.MAX_COMMANDS_AHEAD) List<EarlierRefusal> refusals) {}

    /** A refusal that a drop may have swallowed. Its {@code ago} counts the commands that were consumed after it. */
    public record EarlierRefusal(
            @Range(min = 0, max = 255) int ago,
            @Range(min = 0, max = 255) int code,
            @MaxSize(bytes = 200) String reason) {}

    static final List<Class<?>> OF_LIBRARY =
            List.of(EventsLost.class, Refused.class, RoundTrip.class, CommandBacklog.class, SeatResumed.class);
}
