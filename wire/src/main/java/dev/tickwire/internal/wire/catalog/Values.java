package dev.tickwire.internal.wire.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.ProtocolException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Whole values as plain objects: a {@code Boolean}, a {@code Long} for an integer, a {@code Double}, a {@code List} of
 * them for a vector or rotation, a {@code String}, a {@code byte[]}, or a {@code List} of items.
 */
final class Values {
    private Values() {}

    /** Reads a value of any known codec but a velocity, which only a {@link Position} can read. */
    static Object read(CatalogCodec codec, ByteReader in, long frameTick) {
        return switch (codec.kind()) {
            case BOOL -> codec.readCode(in) != 0;
            case STR -> in.str(codec.maxBytes());
            case BLOB -> in.blob(codec.maxBytes());
            case BYTES -> in.raw(codec.n());
            case LIST -> readList(codec, in, frameTick);
            case POS2, POS3, VEC2, VEC3, QUAT3 ->
                DoubleStream.of(readVector(codec, in)).boxed().toList();
            default -> {
                double number = codec.decode(codec.readCode(in), 0, frameTick);
                if (codec.kind().isInteger()) yield (long) number;
                yield number;
            }
        };
    }

    static double[] readVector(CatalogCodec codec, ByteReader in) {
        double[] vector = new double[codec.kind().components()];
        if (codec.kind() == CodecKind.QUAT3) {
            CodecMath.decodeQuat(codec.readCode(in), vector);
        } else {
            for (int axis = 0; axis < vector.length; axis++) vector[axis] = codec.decode(codec.readCode(in), axis, 0);
        }
        return vector;
    }

    private static List<Object> readList(CatalogCodec codec, ByteReader in, long frameTick) {
        long count = in.varu();
        if (count < codec.minCount() || count > codec.maxCount()) {
            throw ProtocolException.malformed(wrongCount(count, codec.minCount(), codec.maxCount()));
        }
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < count; i++) items.add(read(requireNonNull(codec.of()), in, frameTick));
        return Collections.unmodifiableList(items);
    }

    /**
     * Writes a value, taking any {@code Number} for a number, and the bytes themselves for an unknown codec.
     *
     * @throws IllegalArgumentException if the codec can't hold it
     */
    static void write(CatalogCodec codec, ByteWriter out, Object value) {
        switch (codec.kind()) {
            case BOOL -> codec.writeCode(out, as(Boolean.class, value) ? 1 : 0);
            case STR -> out.str(as(String.class, value), codec.maxBytes());
            case BLOB -> out.blob(as(byte[].class, value), codec.maxBytes());
            case BYTES -> out.raw(exactly(codec.n(), as(byte[].class, value)));
            case UNKNOWN -> out.raw(exactly(codec.fixedBytes(), as(byte[].class, value)));
            case LIST -> {
                List<?> items = items(value, codec.minCount(), codec.maxCount());
                out.varu(items.size());
                for (Object item : items) write(requireNonNull(codec.of()), out, item);
            }
            case QUAT3 -> {
                double[] parts = vector(value, 4);
                codec.writeCode(out, CodecMath.encodeQuat(parts[0], parts[1], parts[2], parts[3]));
            }
            case POS2, POS3, VEC2, VEC3 -> {
                double[] vector = vector(value, codec.kind().components());
                for (int axis = 0; axis < vector.length; axis++) codec.writeCode(out, codec.encode(vector[axis], axis));
            }
            default -> codec.writeCode(out, codec.encode(number(value), 0));
        }
    }

    static byte[] exactly(int count, byte[] bytes) {
        if (bytes.length != count) {
            throw new IllegalArgumentException("there are %d bytes, but must be %d".formatted(bytes.length, count));
        }
        return bytes;
    }

    private static double[] vector(Object value, int components) {
        return items(value, components, components).stream()
                .mapToDouble(Values::number)
                .toArray();
    }

    private static List<?> items(Object value, int least, int most) {
        List<?> items = as(List.class, value);
        if (items.size() < least || items.size() > most) {
            throw new IllegalArgumentException(wrongCount(items.size(), least, most));
        }
        return items;
    }

    private static String wrongCount(long count, int least, int most) {
        return "there are %d items, outside %d..%d".formatted(count, least, most);
    }

    private static double number(Object value) {
        return as(Number.class, value).doubleValue();
    }

    private static <T> T as(Class<T> type, Object value) {
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException("%.40s is not a %s".formatted(value, type.getSimpleName()));
        }
        return type.cast(value);
    }
}
