package dev.tickwire.redis.drill;

import dev.tickwire.Disposal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the game on one node has said of its instances. */
final class Journal {
    private static final String MARK = "journal\t";

    enum Event {
        CREATED,
        JOINED,
        LEFT,
        DISPOSED
    }

    /** @param room empty for a public instance */
    record Entry(long id, String room, int players, Disposal.@Nullable Reason ending) {}

    private final Map<Long, Entry> entries = new LinkedHashMap<>();

    /** For the node to call. */
    static void print(Event event, long id, String detail) {
        System.out.println(MARK + event + "\t" + id + "\t" + detail);
    }

    /** Takes any line that the node has printed. */
    synchronized void read(String line) {
        if (!line.startsWith(MARK)) return;
        String[] words = line.split("\t", -1);
        String detail = words[3];
        entries.compute(Long.parseLong(words[2]), (id, was) -> switch (Event.valueOf(words[1])) {
            case CREATED -> new Entry(id, detail, 0, null);
            case JOINED -> new Entry(id, was.room, was.players + 1, null);
            case LEFT -> new Entry(id, was.room, was.players - 1, null);
            case DISPOSED -> new Entry(id, was.room, was.players, Disposal.Reason.valueOf(detail));
        });
    }

    synchronized List<Entry> all() {
        return List.copyOf(entries.values());
    }

    List<Entry> running() {
        return all().stream().filter(entry -> entry.ending == null).toList();
    }
}
