package dev.tickwire.examples.dice;

import dev.tickwire.Refusal;
import java.util.Collection;

/** Keeps a table's latest remarks in its world. */
final class Chat {
    static final int HISTORY = 40;

    private final Table table;
    private int count;

    Chat(Table table) {
        this.table = table;
    }

    /** Puts text on one line, without the marks that would turn the words after it around. */
    static String tidy(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Z}\\u202A-\\u202E\\u2066-\\u2069]+", " ")
                .strip();
    }

    void say(Gambler author, String text) {
        String line = tidy(text);
        if (line.isEmpty()) throw new Refusal("There is nothing to say");
        add(new Remark(count++, author.name, table.seats().isSpectator(author), line));
    }

    void announce(String text) {
        add(new Remark(count++, null, false, text));
    }

    private void add(Remark remark) {
        Collection<Remark> oldestFirst = table.world().all(Remark.class);
        if (oldestFirst.size() == HISTORY) table.destroy(oldestFirst.iterator().next());
        table.spawn(remark);
    }
}
