package dev.tickwire.internal.catalog;

import dev.tickwire.internal.model.VectorMapping;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.CodecMath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A vector or rotation. */
final class VectorCarrier implements Carrier {
    private static final List<String> WIRE_ORDER = List.of("x", "y", "z", "w");

    private final Codec.RangedNumber range;
    private final int parts;
    private final CatalogCodec codec;

    /** Null for a rotation, whose parts travel as one code. */
    private final @Nullable NumberCarrier axis;

    VectorCarrier(VectorMapping mapping) {
        range = mapping.range();
        parts = mapping.names().size();
        boolean hasZeroInTheMiddle = range.min() == -range.max() && range.value(range.store(0)) == 0;
        if (mapping.isRotation()) codec = CatalogCodec.plain(CodecKind.QUAT3);
        else if (hasZeroInTheMiddle)
            codec = CatalogCodec.vec(parts, NumberCarrier.wholeBytes(range.widthBits()), range.step());
        else codec = NumberCarrier.stepped(range, parts);
        axis = mapping.isRotation() ? null : new NumberCarrier(range, false, codec);
    }

    @Override
    public CatalogField describe(String name) {
        return axis == null ? new CatalogField(name, codec) : axis.describe(name);
    }

    @Override
    public double maxBytes() {
        return codec.maxCodeBytes() * (axis == null ? 1.0 : parts);
    }

    @Override
    public int skip(int[] words, int at) {
        return at + parts;
    }

    @Override
    public int write(Pen pen, int[] words, int at) {
        if (axis != null) {
            for (int i = 0; i < parts; i++) axis.write(pen, words, at + i);
        } else {
            // Words are in the order of their names, which puts w first.
            codec.writeCode(
                    pen.out,
                    CodecMath.encodeQuat(
                            range.value(words[at + 1]),
                            range.value(words[at + 2]),
                            range.value(words[at + 3]),
                            range.value(words[at])));
        }
        return at + parts;
    }

    @Override
    public Object read(Object value, Reading reading) {
        List<?> numbers = (List<?>) value;
        Map<String, Object> byName = new HashMap<>();
        for (int i = 0; i < parts; i++) {
            byName.put(WIRE_ORDER.get(i), axis == null ? numbers.get(i) : axis.read(numbers.get(i), reading));
        }
        return byName;
    }
}
