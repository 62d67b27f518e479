package dev.tickwire.internal.wire.catalog;

/**
 * The arithmetic between a value and its code. The protocol fixes the order of every operation, so that all languages
 * agree to the bit: don't regroup one, or trade a division for a reciprocal.
 */
public final class CodecMath {
    static final double LARGEST_F16 = 65_504;
    private static final double TAU = 2 * Math.PI;
    private static final double ROOT_HALF = 0.7071067811865476;
    private static final int QUAT_BITS = 10;
    private static final int QUAT_LIMIT = 511;

    private CodecMath() {}

    /** Rounds to the nearest integer, with ties away from zero. */
    static double round(double value) {
        double size = Math.abs(value);
        double whole = Math.floor(size);
        return Math.copySign(size - whole >= 0.5 ? whole + 1 : whole, value);
    }

    static double step(double min, double max, int bits) {
        return (max - min) / (1L << bits);
    }

    public static int encodeQuant(double value, double min, double step, int bits) {
        return unsigned((value - min) / step, bits);
    }

    public static double decodeQuant(int code, double min, double step) {
        return min + Integer.toUnsignedLong(code) * step;
    }

    static int encodeVec(double value, double scale, int bits) {
        return signed(value / scale, bits);
    }

    static double decodeVec(int code, double scale, int bits) {
        return Math.max(code, -signedLimit(bits)) * scale;
    }

    public static int encodeVel(double unitsPerTick, double positionStep, int quantaDiv, int bits) {
        return signed((unitsPerTick / positionStep) * quantaDiv, bits);
    }

    public static double decodeVel(int code, double positionStep, int quantaDiv, int bits) {
        return decodeVec(code, positionStep, bits) / quantaDiv;
    }

    static int encodeUnorm(double value, int bits) {
        return unsigned(value * unsignedLimit(bits), bits);
    }

    static double decodeUnorm(int code, int bits) {
        return Integer.toUnsignedLong(code) / unsignedLimit(bits);
    }

    static int encodeSnorm(double value, int bits) {
        return signed(value * signedLimit(bits), bits);
    }

    static double decodeSnorm(int code, int bits) {
        return Math.max(code / signedLimit(bits), -1);
    }

    static int encodeAngle(double radians, int bits) {
        double steps = round((radians * (1L << bits)) / TAU);
        int spareBits = Long.SIZE - bits;
        return Math.abs(steps) <= 0x1p53 ? (int) (((long) steps << spareBits) >> spareBits) : 0;
    }

    static double decodeAngle(int code, int bits) {
        return (code * TAU) / (1L << bits);
    }

    /** A tick on the wire is the low 32 bits of the server's, so a difference wraps. */
    static int ticksBetween(long from, long to) {
        return (int) (to - from);
    }

    public static int encodeTickLo(long tick) {
        return (int) tick & 0xffff;
    }

    /** Returns the newest tick with these low bits that is not after the frame's. */
    static long decodeTickLo(int code, long frameTick) {
        return (frameTick - ((frameTick - code) & 0xffff)) & 0xffff_ffffL;
    }

    static int encodeF32(double value) {
        return Float.floatToIntBits((float) value);
    }

    static double decodeF32(int code) {
        float value = Float.intBitsToFloat(code);
        return Float.isNaN(value) ? Double.NaN : value;
    }

    /** Keeps a value from rounding to an infinity. */
    public static double clampToF16(double value) {
        return Math.max(-LARGEST_F16, Math.min(LARGEST_F16, value));
    }

    /** Rounds once, since going through a float would round twice. */
    static int encodeF16(double value) {
        if (Double.isNaN(value)) return 0x7e00;
        int sign = Double.doubleToRawLongBits(value) < 0 ? 0x8000 : 0;
        double size = Math.abs(value);
        if (size >= 65520) return sign | 0x7c00;
        int exponent = Math.max(Math.getExponent(size), -14);
        // The significand's leading one, and any carry from rounding, add themselves to the exponent's bits.
        return sign | (((exponent + 14) << 10) + (int) Math.rint(Math.scalb(size, 10 - exponent)));
    }

    static double decodeF16(int code) {
        int exponent = (code >>> 10) & 0x1f;
        int fraction = code & 0x3ff;
        if (exponent == 0x1f && fraction != 0) return Double.NaN;
        double size = switch (exponent) {
            case 0 -> fraction * 0x1p-24;
            case 0x1f -> Double.POSITIVE_INFINITY;
            default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
        };
        return (code & 0x8000) == 0 ? size : -size;
    }

    /** Keeps a rotation's three smallest components. One that can't be normalised becomes no rotation. */
    public static int encodeQuat(double x, double y, double z, double w) {
        double norm = Math.sqrt(x * x + y * y + z * z + w * w);
        if (norm == 0 || !Double.isFinite(norm)) return encodeUnitQuat(0, 0, 0, 1);
        return encodeUnitQuat(x / norm, y / norm, z / norm, w / norm);
    }

    private static int encodeUnitQuat(double x, double y, double z, double w) {
        double most = Math.max(Math.max(Math.abs(x), Math.abs(y)), Math.max(Math.abs(z), Math.abs(w)));
        if (Math.abs(x) == most) return packQuat(0, x, y, z, w);
        if (Math.abs(y) == most) return packQuat(1, y, x, z, w);
        if (Math.abs(z) == most) return packQuat(2, z, x, y, w);
        return packQuat(3, w, x, y, z);
    }

    private static int packQuat(int largestIndex, double largest, double first, double second, double third) {
        double sign = Math.signum(largest);
        return largestIndex
                | (quatPart(sign * first) << 2)
                | (quatPart(sign * second) << 12)
                | (quatPart(sign * third) << 22);
    }

    private static int quatPart(double component) {
        return signed((component / ROOT_HALF) * QUAT_LIMIT, QUAT_BITS) & 0x3ff;
    }

    /** Puts x, y, z and w at the start of an array. */
    static void decodeQuat(int code, double[] into) {
        int largestIndex = code & 3;
        int rest = code >> 2;
        double squares = 0;
        for (int i = 0; i < 4; i++) {
            if (i == largestIndex) continue;
            into[i] = decodeSnorm((rest << 22) >> 22, QUAT_BITS) * ROOT_HALF;
            squares += into[i] * into[i];
            rest >>= QUAT_BITS;
        }
        into[largestIndex] = Math.sqrt(Math.max(0, 1 - squares));
    }

    private static int unsigned(double value, int bits) {
        return value > 0 ? (int) (long) Math.min(round(value), unsignedLimit(bits)) : 0;
    }

    /** NaN passes through the clamp, and the cast makes it zero. */
    private static int signed(double value, int bits) {
        double limit = signedLimit(bits);
        return (int) Math.max(-limit, Math.min(limit, round(value)));
    }

    private static double unsignedLimit(int bits) {
        return (double) ((1L << bits) - 1);
    }

    private static double signedLimit(int bits) {
        return unsignedLimit(bits - 1);
    }
}
