package dev.tickwire.internal.catalog;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.CodecMath;
import dev.tickwire.internal.wire.catalog.Hints;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * A float or double, or each axis of a vector.
 *
 * @param range null for a number that is stored as a float
 */
record NumberCarrier(Codec.@Nullable RangedNumber range, boolean wraps, CatalogCodec codec) implements Carrier {

    /** Returns a codec whose codes are a range's stored integers. */
    static CatalogCodec stepped(Codec.RangedNumber range, int axes) {
        int bits = wholeBytes(range.widthBits());
        double end = range.min() + range.step() * (1L << bits);
        return CatalogCodec.bounded(bits, Collections.nCopies(axes, range.min()), Collections.nCopies(axes, end));
    }

    /** Rounds a width up to one that a codec can have. */
    static int wholeBytes(int bits) {
        return Math.max(8, (bits + 7) & ~7);
    }

    @Override
    public CatalogField describe(String name) {
        Hints.Bounds bounds = range == null ? null : new Hints.Bounds(range.min(), range.max(), range.decimals());
        return new CatalogField(name, codec, null, wraps ? CatalogField.ANGLE : null, new Hints(bounds, false, null));
    }

    @Override
    public double maxBytes() {
        return codec.maxCodeBytes();
    }

    @Override
    public int write(Pen pen, int[] words, int at) {
        int stored = words[at];
        codec.writeCode(
                pen.out,
                isStepped() ? stored : encode(range == null ? Float.intBitsToFloat(stored) : range.value(stored)));
        return at + 1;
    }

    @Override
    public Object read(Object value, Reading reading) {
        double number = (double) value;
        reading.require(Double.isFinite(number), number, "finite");
        if (range == null) return number;
        if (codec.kind() == CodecKind.ANGLE) return range.value(range.storeAngle(number));

        // A client that sends a bound can't help what the codec rounds it to.
        double lastStep = range.value((int) (range.steps() - 1));
        if (number < Math.min(range.min(), rounded(range.min()))
                || number > Math.max(Math.max(range.max(), rounded(range.max())), rounded(lastStep))) {
            reading.require(false, number, "from %s to %s".formatted(range.min(), range.max()));
        }
        return range.value(range.store(number));
    }

    private boolean isStepped() {
        return !codec.min().isEmpty();
    }

    private int encode(double value) {
        return codec.encode(codec.kind() == CodecKind.F16 ? CodecMath.clampToF16(value) : value, 0);
    }

    private double rounded(double value) {
        return codec.decode(encode(value), 0, 0);
    }
}
