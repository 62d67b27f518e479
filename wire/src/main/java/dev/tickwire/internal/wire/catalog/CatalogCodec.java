package dev.tickwire.internal.wire.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A codec as a catalog declares it: a parameter that its kind lacks is zero or empty. A number travels as a code, and
 * nothing here allocates, so a server can keep codes, compare them and write them. {@link Values} does whole values.
 *
 * @param tag the catalog's {@code t}, which for an unknown kind is all that names it
 */
public record CatalogCodec(
        CodecKind kind,
        String tag,
        int bits,
        List<Double> min,
        List<Double> max,
        double scale,
        int quantaDiv,
        int n,
        int maxBytes,
        @Nullable CatalogCodec of,
        int minCount,
        int maxCount,
        int fixedBytes) {

    /** Returns a codec that has no parameters. */
    public static CatalogCodec plain(CodecKind kind) {
        return sized(kind, 0);
    }

    /** Returns a codec whose one parameter is {@code bits}, {@code n} or {@code maxBytes}. */
    public static CatalogCodec sized(CodecKind kind, int size) {
        int bits = kind.parameters().contains("bits") ? size : 0;
        int n = kind.parameters().contains("n") ? size : 0;
        return new CatalogCodec(kind, kind.tag(), bits, List.of(), List.of(), 0, 0, n, size - bits - n, null, 0, 0, 0);
    }

    /** Returns {@code quant}, {@code pos2} or {@code pos3}, by the number of axes. */
    public static CatalogCodec bounded(int bits, List<Double> min, List<Double> max) {
        CodecKind kind = min.size() == 1 ? CodecKind.QUANT : CodecKind.of("pos" + min.size());
        return new CatalogCodec(kind, kind.tag(), bits, List.copyOf(min), List.copyOf(max), 0, 0, 0, 0, null, 0, 0, 0);
    }

    public static CatalogCodec vec(int axes, int bits, double scale) {
        CodecKind kind = CodecKind.of("vec" + axes);
        return new CatalogCodec(kind, kind.tag(), bits, List.of(), List.of(), scale, 0, 0, 0, null, 0, 0, 0);
    }

    public static CatalogCodec vel(int axes, int bits, int quantaDiv) {
        CodecKind kind = CodecKind.of("vel" + axes);
        return new CatalogCodec(kind, kind.tag(), bits, List.of(), List.of(), 0, quantaDiv, 0, 0, null, 0, 0, 0);
    }

    public static CatalogCodec list(CatalogCodec of, int minCount, int maxCount) {
        return new CatalogCodec(CodecKind.LIST, "list", 0, List.of(), List.of(), 0, 0, 0, 0, of, minCount, maxCount, 0);
    }

    /** Returns the distance between neighbouring values on one axis of a bounded codec. */
    public double step(int axis) {
        return CodecMath.step(min.get(axis), max.get(axis), bits);
    }

    /**
     * Returns the code of a number, or of one axis of a vector. A velocity's comes from its {@link Position}, and a
     * rotation's from {@link CodecMath#encodeQuat}.
     *
     * @throws IllegalArgumentException if an integer codec can't hold the value, since nothing wraps
     */
    public int encode(double value, int axis) {
        return switch (kind) {
            case BOOL -> value != 0 ? 1 : 0;
            case BITS, U8, U16, U32, VARU, ENTITY_REF -> (int) whole(value, 0, (1L << widthBits()) - 1);
            case I8, I16, I32, VARI -> (int) whole(value, -1L << (widthBits() - 1), (1L << (widthBits() - 1)) - 1);
            case TICK_LO -> CodecMath.encodeTickLo(whole(value, 0, 1L << 53));
            case F32 -> CodecMath.encodeF32(value);
            case F16 -> CodecMath.encodeF16(value);
            case QUANT, POS2, POS3 -> CodecMath.encodeQuant(value, min.get(axis), step(axis), bits);
            case VEC2, VEC3 -> CodecMath.encodeVec(value, scale, bits);
            case UNORM -> CodecMath.encodeUnorm(value, bits);
            case SNORM -> CodecMath.encodeSnorm(value, bits);
            case ANGLE -> CodecMath.encodeAngle(value, bits);
            default -> throw new IllegalStateException(tag + " has no code for one number");
        };
    }

    /** Undoes {@link #encode}. Only {@code tickLo} needs the tick of the message that held the code. */
    public double decode(int code, int axis, long frameTick) {
        return switch (kind) {
            case BOOL, BITS, U8, U16, U32, VARU, ENTITY_REF -> (double) Integer.toUnsignedLong(code);
            case I8, I16, I32, VARI -> code;
            case TICK_LO -> (double) CodecMath.decodeTickLo(code, frameTick);
            case F32 -> CodecMath.decodeF32(code);
            case F16 -> CodecMath.decodeF16(code);
            case QUANT, POS2, POS3 -> CodecMath.decodeQuant(code, min.get(axis), step(axis));
            case VEC2, VEC3 -> CodecMath.decodeVec(code, scale, bits);
            case UNORM -> CodecMath.decodeUnorm(code, bits);
            case SNORM -> CodecMath.decodeSnorm(code, bits);
            case ANGLE -> CodecMath.decodeAngle(code, bits);
            default -> throw new IllegalStateException(tag + " has no code for one number");
        };
    }

    public void writeCode(ByteWriter out, int code) {
        switch (kind) {
            case BOOL, BITS -> out.pack(code, widthBits());
            case VARU, ENTITY_REF -> out.varu(Integer.toUnsignedLong(code));
            case VARI -> out.vari(code);
            default -> out.fixed(code, widthBits());
        }
    }

    int readCode(ByteReader in) {
        return switch (kind) {
            case BOOL, BITS -> in.pack(widthBits());
            case VARU, ENTITY_REF -> (int) in.varu();
            case VARI -> in.vari();
            case I8, I16, VEC2, VEC3, VEL2, VEL3, SNORM, ANGLE -> in.signed(widthBits());
            default -> in.fixed(widthBits());
        };
    }

    /** Returns the most that one code can take, if it were alone in its section. */
    public int maxCodeBytes() {
        boolean varies = kind == CodecKind.VARU || kind == CodecKind.VARI || kind == CodecKind.ENTITY_REF;
        return varies ? 5 : (widthBits() + 7) / 8;
    }

    private int widthBits() {
        return switch (kind) {
            case BOOL -> 1;
            case BITS -> n;
            case U8, I8 -> 8;
            case U16, I16, F16, TICK_LO -> 16;
            case U32, I32, VARU, VARI, ENTITY_REF, F32, QUAT3 -> 32;
            default -> bits;
        };
    }

    private long whole(double value, long least, long most) {
        if (value != Math.rint(value) || value < (double) least || value > (double) most) {
            throw new IllegalArgumentException(
                    "%s is not a whole number from %d to %d, as %s needs".formatted(value, least, most, tag));
        }
        return (long) value;
    }
}
