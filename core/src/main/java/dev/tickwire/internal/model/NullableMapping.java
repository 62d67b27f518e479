package dev.tickwire.internal.model;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Holds;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that is marked {@code @Nullable}. */
public record NullableMapping(Mapping item) implements Mapping {
    @Override
    public Codec codec() {
        return new Codec.ListOf(item.codec(), 1, Holds.NULLABLE);
    }

    @Override
    public Mapping leaf() {
        return item.leaf();
    }

    @Override
    public void flatten(@Nullable Object value, Ids ids, Ints words) {
        words.add(value == null ? 0 : 1);
        if (value != null) item.flatten(value, ids, words);
    }

    @Override
    public @Nullable Object bind(Object plain, Sender sender) {
        List<?> items = (List<?>) plain;
        return items.isEmpty() ? null : item.bind(items.get(0), sender);
    }
}
