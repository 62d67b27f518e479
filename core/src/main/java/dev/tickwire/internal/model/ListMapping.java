package dev.tickwire.internal.model;

import dev.tickwire.internal.wire.Codec;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code List}. */
public record ListMapping(Mapping item, int maxItems) implements Mapping {
    @Override
    public Codec codec() {
        return new Codec.ListOf(item.codec(), maxItems);
    }

    @Override
    public Mapping leaf() {
        return item.leaf();
    }

    @Override
    public void flatten(@Nullable Object value, Ids ids, Ints words) {
        List<?> items = value == null ? List.of() : (List<?>) value;
        int count = Math.min(items.size(), maxItems);
        words.add(count);
        Iterator<?> each = items.iterator();
        for (int i = 0; i < count; i++) item.flatten(each.next(), ids, words);
    }

    @Override
    public Object bind(Object plain, Sender sender) {
        return ((List<?>) plain).stream().map(each -> item.bind(each, sender)).toList();
    }
}
