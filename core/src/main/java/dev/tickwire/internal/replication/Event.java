package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.Mapping;
import org.jspecify.annotations.Nullable;

/** An event with its values read, ready for any number of viewers. */
public final class Event implements Outbox.Mail {
    private final EventModel model;
    private final int[] words;

    private final @Nullable Refused refused;

    /** The command that an event tells of, by its number. */
    public record Refused(long number, Verdict verdict) {}

    Event(EventModel model, int[] words, @Nullable Refused refused) {
        this.refused = refused;
        this.model = model;
        this.words = words;
    }

    public EventModel model() {
        return model;
    }

    /** Returns null unless this is the library's event for a refusal. */
    public @Nullable Refused refused() {
        return refused;
    }

    /** Returns its values, as {@link Mapping} describes them. */
    public int[] words() {
        return words;
    }
}
