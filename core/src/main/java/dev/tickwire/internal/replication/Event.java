package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.Mapping;

/** An event with its values read, ready for any number of viewers. */
public final class Event {
    private final EventModel model;
    private final int[] words;

    Event(EventModel model, int[] words) {
        this.model = model;
        this.words = words;
    }

    public EventModel model() {
        return model;
    }

    /** Returns its values, as {@link Mapping} describes them. */
    public int[] words() {
        return words;
    }
}
