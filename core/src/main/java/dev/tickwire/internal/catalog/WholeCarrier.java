package dev.tickwire.internal.catalog;

import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.Hints;
import org.jspecify.annotations.Nullable;

/** A boolean, enum, int, tick or reference. */
record WholeCarrier(Codec type, CatalogCodec codec, CatalogField.@Nullable Enumeration names) implements Carrier {
    private static final int MAX_PACKED_BITS = 24;
    private static final int MAX_TICK_AGE = 0xffff;

    /** Returns the narrowest codec for a range. The items of a catalog's list can't be packed. */
    static CatalogCodec narrowest(Codec.RangedInt range, boolean mayPack) {
        if (range.min() < 0) {
            int reach = Math.max(-1 - range.min(), range.max());
            return CatalogCodec.plain(
                    reach <= Byte.MAX_VALUE ? CodecKind.I8 : reach <= Short.MAX_VALUE ? CodecKind.I16 : CodecKind.I32);
        }
        int bits = Math.max(1, BitWriter.width(range.max() + 1L));
        if (mayPack && bits <= MAX_PACKED_BITS && bits != 8 && bits != 16)
            return CatalogCodec.sized(CodecKind.BITS, bits);
        return CatalogCodec.plain(bits <= 8 ? CodecKind.U8 : bits <= 16 ? CodecKind.U16 : CodecKind.U32);
    }

    @Override
    public CatalogField describe(String name) {
        Hints.Bounds bounds =
                type instanceof Codec.RangedInt range ? new Hints.Bounds(range.min(), range.max(), 0) : null;
        return new CatalogField(name, codec, names, null, new Hints(bounds, type instanceof Codec.Tick, null));
    }

    @Override
    public double maxBytes() {
        return codec.maxCodeBytes();
    }

    @Override
    public int write(Pen pen, int[] words, int at) {
        int code = words[at];
        if (type instanceof Codec.RangedInt range) {
            code += range.min();
        } else if (type instanceof Codec.Ref) {
            code = pen.netIdOf(code);
        } else if (codec.kind() == CodecKind.TICK_LO) {
            code = (int) (pen.tick - Math.max(0, Math.min(Math.min(pen.tick, MAX_TICK_AGE), ageOf(code, pen.tick))));
        }
        codec.writeCode(pen.out, code);
        return at + 1;
    }

    /** The largest int stands for never, unless the clock has just passed a tick with those bits. */
    private static long ageOf(int stored, long tick) {
        int age = (int) tick - stored;
        return stored == Integer.MAX_VALUE && age > MAX_TICK_AGE ? 0 : age;
    }

    @Override
    public Object read(Object value, Reading reading) {
        if (!(value instanceof Long number)) return value;
        if (type instanceof Codec.Tick || type instanceof Codec.Ref) return number.intValue();
        Codec.RangedInt range = type instanceof Codec.RangedInt declared ? declared : Codec.RangedInt.ANY;
        if (number < range.min() || number > range.max()) {
            reading.require(false, number, "from %d to %d".formatted(range.min(), range.max()));
        }
        return number.intValue();
    }
}
