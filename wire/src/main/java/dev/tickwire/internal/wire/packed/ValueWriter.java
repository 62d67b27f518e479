package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Utf8;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Packs a client's plain values, of the kinds that {@link ValueReader} gives, or else a Map for a map and null for an
 * absent value. Numbers are clamped to their ranges, angles wrap, and text is cut to its cap; whatever else the schema
 * can't carry is an {@link IllegalArgumentException}.
 */
public final class ValueWriter {
    private ValueWriter() {}

    public static void writeFields(BitWriter out, List<Field> fields, Map<?, ?> values, String path) {
        List<String> names = fields.stream().map(Field::name).toList();
        for (Object key : values.keySet()) {
            if (!names.contains(key)) {
                throw new IllegalArgumentException(
                        "%s has no field %s. Its fields are %s.".formatted(path, key, names));
            }
        }
        for (Field field : fields) {
            write(out, field.codec(), field.isAngle(), values.get(field.name()), path + "." + field.name());
        }
    }

    public static void write(BitWriter out, Codec codec, @Nullable Object value, String path) {
        write(out, codec, false, value, path);
    }

    private static void write(BitWriter out, Codec codec, boolean isAngle, @Nullable Object value, String path) {
        if (isAngle && codec instanceof Codec.RangedNumber range) {
            int stored = range.storeAngle(as(Number.class, value, path).doubleValue());
            out.write(Integer.toUnsignedLong(stored), range.widthBits());
        } else if (codec instanceof Codec.Scalar scalar) {
            out.write(Integer.toUnsignedLong(store(scalar, value, path)), scalar.widthBits());
        } else if (codec instanceof Codec.Ref) {
            int id = whole(value, path);
            if (id < 0) throw wrong(path, value, "an object's id, or 0");
            out.writeShort(id);
        } else if (codec instanceof Codec.Text text) {
            writeBytes(out, Utf8.encode(as(String.class, value, path), text.maxBytes()));
        } else if (codec instanceof Codec.Bytes blob) {
            byte[] bytes = as(byte[].class, value, path);
            requireWithin(blob.maxBytes(), bytes.length, path);
            writeBytes(out, bytes);
        } else if (codec instanceof Codec.ListOf list) {
            List<?> items = list.holds().itemsOf(value, path);
            requireWithin(list.maxItems(), items.size(), path);
            out.writeShort(items.size());
            for (Object item : items)
                write(out, list.item(), isAngle, item, list.holds().itemPath(path));
        } else {
            writeFields(out, ((Codec.RecordOf) codec).fields(), as(Map.class, value, path), path);
        }
    }

    private static int store(Codec.Scalar codec, @Nullable Object value, String path) {
        if (codec instanceof Codec.Bool) return as(Boolean.class, value, path) ? 1 : 0;
        if (codec instanceof Codec.RangedInt range) return range.store(whole(value, path));
        if (codec instanceof Codec.RangedNumber range)
            return range.store(as(Number.class, value, path).doubleValue());
        if (codec instanceof Codec.Float32) {
            double number = as(Number.class, value, path).doubleValue();
            if (!Double.isFinite(number)) throw wrong(path, value, "a finite number");
            return Codec.Float32.store(number);
        }
        if (codec instanceof Codec.Choice choice) {
            int index = choice.values().indexOf(value instanceof Enum<?> constant ? constant.name() : "" + value);
            if (index < 0) throw wrong(path, value, "one of " + choice.values());
            return index;
        }
        return whole(value, path);
    }

    private static void writeBytes(BitWriter out, byte[] bytes) {
        out.writeShort(bytes.length);
        for (byte b : bytes) out.write(b & 0xff, 8);
    }

    private static void requireWithin(int cap, int size, String path) {
        if (size > cap) throw wrong(path, size + " long", "at most " + cap + " long");
    }

    private static int whole(@Nullable Object value, String path) {
        Number number = as(Number.class, value, path);
        if (number.doubleValue() != number.intValue()) throw wrong(path, value, "a whole number of 32 bits");
        return number.intValue();
    }

    private static <T> T as(Class<T> type, @Nullable Object value, String path) {
        if (value == null || !type.isInstance(value)) throw wrong(path, value, "a " + type.getSimpleName());
        return type.cast(value);
    }

    private static IllegalArgumentException wrong(String path, @Nullable Object value, String expected) {
        return new IllegalArgumentException(
                "%s is %s, but must be %s.".formatted(path, value == null ? "missing" : value, expected));
    }
}
