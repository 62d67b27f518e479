package dev.tickwire.internal.client;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.CodecMath;
import dev.tickwire.internal.wire.catalog.Hints;
import dev.tickwire.internal.wire.catalog.Section;
import dev.tickwire.internal.wire.packed.ValueReader;
import dev.tickwire.internal.wire.packed.ValueWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a command's params into the values of its section. They are clamped, wrapped and cut by the packed wire's own
 * writer, so both wires take the same params and give the same errors. One that is left out is its zero.
 */
final class ParamFitter {
    private static final long U32 = 0xffff_ffffL;

    private final long seatedTick;
    private final long clientTick;

    ParamFitter(long seatedTick, long clientTick) {
        this.seatedTick = seatedTick;
        this.clientTick = clientTick;
    }

    /**
     * Returns a value for each field whose codec is known.
     *
     * @throws IllegalArgumentException naming a param that doesn't fit
     */
    Map<String, Object> fit(Section section, Map<?, ?> params, String path) {
        Map<String, Object> values = new HashMap<>();
        for (CatalogField field : section.fields()) {
            if (field.codec().kind() == CodecKind.UNKNOWN) continue;
            values.put(
                    field.name(),
                    fit(field, field.codec(), find(params, field.name(), path), path + "." + field.name()));
        }
        return values;
    }

    /** Follows a dotted name into records. */
    private static @Nullable Object find(Map<?, ?> params, String name, String path) {
        int dot = name.indexOf('.');
        if (dot < 0 || params.containsKey(name)) return params.get(name);
        String outer = name.substring(0, dot);
        Object record = params.get(outer);
        if (record == null) return null;
        return find(as(Map.class, record, path + "." + outer), name.substring(dot + 1), path + "." + outer);
    }

    private Object fit(CatalogField field, CatalogCodec codec, @Nullable Object param, String path) {
        CatalogField.Enumeration names = field.enumeration();
        if (names != null) return param == null ? 0 : asPacked(new Codec.Choice(names.values()), param, path);
        Hints.Items items = field.hints().items();
        Holds holds = field.hints().holds();
        if (items != null) return blob(items, items(holds, param, 0, items.maxCount(), path), holds.itemPath(path));
        return switch (codec.kind()) {
            case BOOL -> param != null && as(Boolean.class, param, path);
            case STR -> param == null ? "" : asPacked(new Codec.Text(codec.maxBytes()), param, path);
            case BLOB -> param == null ? new byte[0] : asPacked(new Codec.Bytes(codec.maxBytes()), param, path);
            case BYTES ->
                param == null
                        ? new byte[codec.n()]
                        : Arrays.copyOf((byte[]) asPacked(new Codec.Bytes(codec.n()), param, path), codec.n());
            case LIST ->
                items(holds, param, codec.minCount(), codec.maxCount(), path).stream()
                        .map(item -> fit(field, requireNonNull(codec.of()), item, holds.itemPath(path)))
                        .toList();
            case POS2, POS3, VEC2, VEC3, QUAT3 -> {
                Map<?, ?> vector = param == null ? Map.of() : as(Map.class, param, path);
                yield FieldShower.AXES.subList(0, codec.kind().components()).stream()
                        .map(axis -> real(field, codec, vector.get(axis), path + "." + axis))
                        .toList();
            }
            default ->
                codec.kind().isInteger()
                        ? (Object) whole(field, codec, param == null ? 0 : param, path)
                        : real(field, codec, param, path);
        };
    }

    private long whole(CatalogField field, CatalogCodec codec, Object param, String path) {
        if (codec.kind() == CodecKind.ENTITY_REF) return (Integer) asPacked(new Codec.Ref(), param, path);
        int value = (Integer) asPacked(new Codec.Int32(), param, path);
        if (codec.kind() == CodecKind.TICK_LO) {
            // It is read as a time up to the message's own, so one that is later would come out long past.
            int age = (int) (clientTick - seatedTick - value);
            return (clientTick - Math.max(0, Math.min(0xffff, age))) & U32;
        }
        if (FieldShower.isTick(field, codec)) return (seatedTick + value) & U32;
        Hints.Bounds bounds = field.hints().bounds();
        long declared = bounds == null ? value : (long) Math.max(bounds.min(), Math.min(bounds.max(), value));
        long most = switch (codec.kind()) {
            case BITS -> (1L << codec.n()) - 1;
            case U8 -> 0xff;
            case U16 -> 0xffff;
            case I8 -> Byte.MAX_VALUE;
            case I16 -> Short.MAX_VALUE;
            default -> Integer.MAX_VALUE;
        };
        long least = switch (codec.kind()) {
            case I8, I16, I32, VARI -> -most - 1;
            default -> 0;
        };
        return Math.max(least, Math.min(most, declared));
    }

    private static double real(CatalogField field, CatalogCodec codec, @Nullable Object param, String path) {
        double value = param == null ? 0 : as(Number.class, param, path).doubleValue();
        Codec.RangedNumber range = FieldShower.range(field);
        if (range != null) {
            return range.value(
                    CatalogField.ANGLE.equals(field.smoothing()) ? range.storeAngle(value) : range.store(value));
        }
        double finite = (Double) asPacked(new Codec.Float32(), value, path);
        // The other codecs clamp by themselves, and may be finer than a float.
        return switch (codec.kind()) {
            case F32 -> finite;
            case F16 -> CodecMath.clampToF16(value);
            default -> value;
        };
    }

    private byte[] blob(Hints.Items items, List<?> list, String path) {
        ByteWriter out = new ByteWriter();
        out.varu(list.size());
        for (Object item : list) {
            items.section().write(out, fit(items.section(), Collections.singletonMap(Hints.Items.NAME, item), path));
        }
        return out.toBytes();
    }

    private static List<?> items(Holds holds, @Nullable Object param, int least, int most, String path) {
        List<?> items = param == null ? Collections.nCopies(least, null) : holds.itemsOf(param, path);
        if (items.size() < least || items.size() > most) {
            String allowed = least == 0 ? "at most " + most : least + " to " + most;
            throw new IllegalArgumentException(
                    "%s is %d long, but must be %s long.".formatted(path, items.size(), allowed));
        }
        return items;
    }

    /** Returns what a server would read if the value went by the packed wire. */
    private static Object asPacked(Codec codec, Object param, String path) {
        BitWriter out = new BitWriter();
        ValueWriter.write(out, codec, param, path);
        return ValueReader.CLIENT.read(new BitReader(out.toBytes()), codec);
    }

    private static <T> T as(Class<T> type, Object param, String path) {
        if (type.isInstance(param)) return type.cast(param);
        throw new IllegalArgumentException("%s is %s, but must be a %s.".formatted(path, param, type.getSimpleName()));
    }
}
