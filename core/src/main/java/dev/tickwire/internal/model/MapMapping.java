package dev.tickwire.internal.model;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Refusal;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code Map}. Its entries go in the order of their keys as clients see them, so that its words depend on its content
 * alone, and not on its class, its history or any hash code.
 *
 * @param name the field's, for a refusal
 * @param key of text, an int, an enum or a reference
 * @param wraps whether the values are angles
 */
public record MapMapping(String name, Mapping key, Mapping value, int maxItems, boolean wraps) implements Mapping {
    /** By code point. The first word is the length, which tells trailing zero bytes from padding. */
    private static final Comparator<int[]> BY_TEXT = (a, b) -> {
        int order = Arrays.compareUnsigned(a, 1, a.length, b, 1, b.length);
        return order != 0 ? order : Integer.compare(a[0], b[0]);
    };

    /** An entry, with its key's words. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared by equals.
    private record Keyed(int[] words, Object key, @Nullable Object value) {}

    @Override
    public Codec codec() {
        List<Field> entry = List.of(
                new Field(Holds.KEY, key.codec()), new Field(Holds.VALUE, value.codec(), wraps ? "angle" : null));
        return new Codec.ListOf(new Codec.RecordOf(entry), maxItems, Holds.MAP);
    }

    @Override
    public Mapping leaf() {
        return value.leaf();
    }

    @Override
    public void flatten(@Nullable Object map, Ids ids, Ints words) {
        int countAt = words.size();
        words.add(0);
        if (map == null) return;
        int count = 0;
        int[] previous = null;
        for (Keyed entry : sorted((Map<?, ?>) map, ids, words)) {
            if (count == maxItems) break;
            if (Arrays.equals(entry.words, previous)) continue;
            previous = entry.words;
            words.addAll(entry.words);
            value.flatten(entry.value, ids, words);
            count++;
        }
        words.items()[countAt] = count;
    }

    /** Leaves out the keys that name nothing. It borrows the end of {@code scratch}, and gives it back. */
    private List<Keyed> sorted(Map<?, ?> map, Ids ids, Ints scratch) {
        List<Keyed> entries = new ArrayList<>(map.size());
        int start = scratch.size();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (entry.getKey() == null) continue;
            key.flatten(entry.getKey(), ids, scratch);
            int[] words = Arrays.copyOfRange(scratch.items(), start, scratch.size());
            scratch.resize(start);
            if (key instanceof RefMapping && words[0] == 0) continue;
            entries.add(new Keyed(words, entry.getKey(), entry.getValue()));
        }
        entries.sort(this::compare);
        return entries;
    }

    /** Of keys that are sent alike, the one that clamping or cutting changed least comes first, and is the one kept. */
    private int compare(Keyed a, Keyed b) {
        if (a.key instanceof String text) {
            int order = BY_TEXT.compare(a.words, b.words);
            return order != 0 ? order : text.compareTo((String) b.key);
        }
        if (!(key instanceof ScalarMapping scalar && scalar.codec() instanceof Codec.RangedInt range))
            return Integer.compare(a.words[0], b.words[0]);
        int order = Integer.compareUnsigned(a.words[0], b.words[0]);
        if (order != 0) return order;
        long sent = range.min() + Integer.toUnsignedLong(a.words[0]);
        order = Long.compare(Math.abs((int) a.key - sent), Math.abs((int) b.key - sent));
        return order != 0 ? order : Integer.compare((int) a.key, (int) b.key);
    }

    /** An entity may have died on its way here, so an entry whose key names none is left out. */
    @Override
    public Object bind(Object plain, Sender sender) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object item : (List<?>) plain) {
            Map<?, ?> entry = (Map<?, ?>) item;
            Object bound = key.bind(requireNonNull(entry.get(Holds.KEY)), sender);
            if (bound == null) continue;
            if (map.containsKey(bound))
                throw new Refusal(name + " has the same key twice, once its keys are cut or clamped");
            map.put(bound, value.bind(requireNonNull(entry.get(Holds.VALUE)), sender));
        }
        return Collections.unmodifiableMap(map);
    }
}
