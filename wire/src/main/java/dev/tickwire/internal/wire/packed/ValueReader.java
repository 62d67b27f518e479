package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.MarkedList;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Utf8;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads packed values as plain ones: a Boolean, an Integer (ticks and refs too), a Double, a String (an enum's value
 * too), a byte array, a List, or a Map for a record. A map or a nullable value is a {@link MarkedList}.
 */
public enum ValueReader {
    /** Holds a client's values to their caps. */
    SERVER,
    /** Takes values past their caps, because a server may raise those without changing its hash. */
    CLIENT;

    public Map<String, Object> readFields(BitReader in, List<Field> fields) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (Field field : fields) values.put(field.name(), readField(in, field));
        return values;
    }

    Object readField(BitReader in, Field field) {
        try {
            return read(in, field.codec());
        } catch (ProtocolException e) {
            throw e.in(field.name());
        }
    }

    public Object read(BitReader in, Codec codec) {
        if (codec instanceof Codec.Scalar scalar) return scalar.plain(in.read(scalar.widthBits()));
        if (codec instanceof Codec.Ref) return in.readShort();
        if (codec instanceof Codec.Text text) return Utf8.decode(in.readBytes(count(in, text.maxBytes(), "bytes")));
        if (codec instanceof Codec.Bytes bytes) return in.readBytes(count(in, bytes.maxBytes(), "bytes"));
        if (codec instanceof Codec.ListOf list) {
            List<Object> items = new ArrayList<>();
            for (int left = count(in, list.maxItems(), "items"); left > 0; left--) items.add(read(in, list.item()));
            return list.holds().mark(items);
        }
        return Collections.unmodifiableMap(readFields(in, ((Codec.RecordOf) codec).fields()));
    }

    private int count(BitReader in, int cap, String unit) {
        int count = in.readShort();
        int most = this == SERVER ? cap : Math.max(cap, Codec.MAX_CAP);
        if (count > most)
            throw ProtocolException.malformed("%d %s are over the cap of %d".formatted(count, unit, most));
        return count;
    }
}
