package dev.tickwire.internal.model;

import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.internal.wire.Codec;

/** An event type, with its index among the schema's entities. */
public record EventModel(int typeIndex, RecordMapping mapping, Codec.RecordOf codec) {
    /** The library's event for a command that was not applied, which it names by its number mod 256. */
    public record Refused(
            @Range(min = 0, max = 255) int command,
            @MaxSize(bytes = 200) String reason) {}

    /** The library's event for those that a viewer fell too far behind to be sent. */
    public record EventsLost(int count) {}
}
