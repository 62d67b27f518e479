package dev.tickwire.examples.dice;

import dev.tickwire.Entity;
import dev.tickwire.MaxSize;
import dev.tickwire.Sync;
import org.jspecify.annotations.Nullable;

/**
 * A line of chat. As an entity with final fields it is sent once to each client, and also to one that arrives later or
 * reloads, which an event would miss.
 */
final class Remark extends Entity {
    static final int TEXT_BYTES = 420;

    /** Counts up, so that a page can put the lines in order. */
    @Sync final int number;

    /** Absent from what the table itself announces. */
    @Sync @MaxSize(bytes = Gambler.NAME_BYTES) final @Nullable String author;
    @Sync final boolean fromSpectator;
    @Sync @MaxSize(bytes = TEXT_BYTES) final String text;

    Remark(int number, @Nullable String author, boolean fromSpectator, String text) {
        this.number = number;
        this.author = author;
        this.fromSpectator = fromSpectator;
        this.text = text;
    }
}
