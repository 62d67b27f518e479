package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.ProtocolException;

/** Revision 2's counts and signed numbers: Exp-Golomb codes, in which the smaller a number is, the fewer its bits. */
public final class Golomb {
    private static final int MAX_ZEROS = 32;

    private Golomb() {}

    /** Returns the count that stands for a signed number. */
    public static long fold(long signed) {
        return (-signed << 1) ^ (-signed >> 63);
    }

    /** Returns the length of a count's code, whose bits are {@code count + 1}. */
    public static int bits(long count) {
        return 2 * (Long.SIZE - Long.numberOfLeadingZeros(count + 1)) - 1;
    }

    public static void write(BitWriter out, long count) {
        int bits = bits(count);
        if (bits > BitWriter.MAX_WIDTH_BITS) {
            out.write(0, bits / 2);
            bits -= bits / 2;
        }
        out.write(count + 1, bits);
    }

    public static void writeSigned(BitWriter out, long signed) {
        write(out, fold(signed));
    }

    static long read(BitReader in) {
        int zeros = 0;
        while (in.read(1) == 0) {
            if (++zeros > MAX_ZEROS) throw ProtocolException.malformed("a count has more than 32 zeros");
        }
        return (1L << zeros | in.read(zeros)) - 1;
    }

    static int readAtMost(BitReader in, int most, String what) {
        long count = read(in);
        if (count > most) throw ProtocolException.malformed("%s is %d, over %d".formatted(what, count, most));
        return (int) count;
    }

    static long readSigned(BitReader in) {
        long count = read(in);
        return count % 2 == 1 ? (count + 1) / 2 : -count / 2;
    }
}
