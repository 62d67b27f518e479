package dev.tickwire.internal.model;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Utf8;
import org.jspecify.annotations.Nullable;

/** A {@code String} or a {@code byte[]}. */
public record BytesMapping(boolean isText, int maxBytes) implements Mapping {
    @Override
    public Codec codec() {
        return isText ? new Codec.Text(maxBytes) : new Codec.Bytes(maxBytes);
    }

    @Override
    public void flatten(@Nullable Object value, Ids ids, Ints words) {
        if (value == null) {
            words.add(0);
            return;
        }
        byte[] bytes = value instanceof String text ? Utf8.encode(text, maxBytes) : (byte[]) value;
        int count = Math.min(bytes.length, maxBytes);
        words.add(count);
        for (int start = 0; start < count; start += Integer.BYTES) {
            int word = 0;
            for (int i = start; i < start + Integer.BYTES; i++) word = word << 8 | (i < count ? bytes[i] & 0xff : 0);
            words.add(word);
        }
    }

    @Override
    public Object bind(Object plain, Sender sender) {
        return plain;
    }
}
