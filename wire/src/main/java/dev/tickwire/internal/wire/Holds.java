package dev.tickwire.internal.wire;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a list on either wire stands for. It changes no layout, so a reader that doesn't know of it sees the list. */
public enum Holds {
    /** A list and no more. */
    ITEMS,
    /** A map: each item is a record of {@link #KEY} and {@link #VALUE}. */
    MAP,
    /** A value that may be absent: there is one item or none. */
    NULLABLE;

    public static final String KEY = "key";
    public static final String VALUE = "value";

    /** The key that says which, in a schema and in a catalog. A plain list has none. */
    public static final String JSON_KEY = "holds";

    /** Takes a word that it doesn't know, or none, for a plain list. */
    public static Holds of(@Nullable String word) {
        return MAP.word().equals(word) ? MAP : NULLABLE.word().equals(word) ? NULLABLE : ITEMS;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Makes the plain value for items that were read. */
    public List<Object> mark(List<Object> items) {
        return this == ITEMS ? Collections.unmodifiableList(items) : new MarkedList(this, items);
    }

    /**
     * Returns the items that stand for a user's list, map or nullable value, or for a plain value that was read.
     *
     * @throws IllegalArgumentException if the value is of another kind
     */
    public List<?> itemsOf(@Nullable Object value, String path) {
        if (value instanceof MarkedList marked && marked.holds() == this) return marked;
        if (this == NULLABLE) return value == null ? List.of() : List.of(value);
        if (this == ITEMS && value instanceof List<?> items) return items;
        if (this == MAP && value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry(entry.getKey(), entry.getValue()))
                    .toList();
        }
        throw new IllegalArgumentException("%s is %s, but must be a %s."
                .formatted(path, value == null ? "missing" : value, this == MAP ? "Map" : "List"));
    }

    /** Returns one item of a map. */
    static Map<String, @Nullable Object> entry(@Nullable Object key, @Nullable Object value) {
        Map<String, @Nullable Object> entry = new LinkedHashMap<>();
        entry.put(KEY, key);
        entry.put(VALUE, value);
        return entry;
    }

    /** Returns what errors call an item of the list at a path. */
    public String itemPath(String path) {
        return this == NULLABLE ? path : path + "[]";
    }
}
