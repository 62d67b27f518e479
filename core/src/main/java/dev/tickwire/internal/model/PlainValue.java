package dev.tickwire.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one value back from the words that {@link Mapping} describes, as JSON can hold it. Bytes come as hex. */
public final class PlainValue {
    private final int[] words;
    private int at;

    public PlainValue(int[] words) {
        this.words = words;
    }

    public @Nullable Object read(Codec codec) {
        if (codec instanceof Codec.RecordOf record) {
            Map<String, @Nullable Object> parts = new LinkedHashMap<>();
            for (Field field : record.fields()) parts.put(field.name(), read(field.codec()));
            return parts;
        }
        int first = words[at++];
        if (codec instanceof Codec.Scalar scalar) return scalar.plain(Integer.toUnsignedLong(first));
        if (codec instanceof Codec.Ref) return first == 0 ? null : first;
        if (codec instanceof Codec.ListOf list) {
            if (list.holds() == Holds.NULLABLE) return first == 0 ? null : read(list.item());
            List<@Nullable Object> items = new ArrayList<>();
            for (int i = 0; i < first; i++) items.add(read(list.item()));
            return items;
        }
        ByteBuffer bytes = ByteBuffer.allocate(first + Integer.BYTES);
        while (bytes.position() < first) bytes.putInt(words[at++]);
        return codec instanceof Codec.Text
                ? new String(bytes.array(), 0, first, UTF_8)
                : HexFormat.of().formatHex(bytes.array(), 0, first);
    }

    /** Reads on to the first text that is not empty, and is in no list or map. */
    public @Nullable String firstText(Codec codec) {
        if (codec instanceof Codec.RecordOf record) {
            for (Field field : record.fields()) {
                String text = firstText(field.codec());
                if (text != null) return text;
            }
            return null;
        }
        return read(codec) instanceof String text && codec.contains(Codec.Text.class) && !text.isEmpty() ? text : null;
    }
}
