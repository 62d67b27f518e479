package dev.tickwire.internal.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes a bitstream, most significant bit first, into a buffer that grows and is reused. */
public final class BitWriter {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** With up to seven bits of a byte already used, this many more always fit in one long. */
    public static final int MAX_WIDTH_BITS = 56;

    private byte[] buffer = new byte[256];
    private int wholeBytes;

    /** The bits after the last whole byte, at the top of the long. The rest of it is zero. */
    private long tail;

    private int tailBits;

    /** Returns the bits that it takes to tell {@code count} things apart. */
    public static int width(long count) {
        return count <= 1 ? 0 : Long.SIZE - Long.numberOfLeadingZeros(count - 1);
    }

    /** Writes a value that has no bit set above its width. */
    public void write(long value, int widthBits) {
        assert widthBits >= 0 && widthBits <= MAX_WIDTH_BITS && value >>> widthBits == 0;
        if (wholeBytes + Long.BYTES > buffer.length) buffer = Arrays.copyOf(buffer, buffer.length * 2);
        int usedBits = tailBits + widthBits;
        long bits = tail | value << (Long.SIZE - usedBits);
        LONGS.set(buffer, wholeBytes, bits);
        wholeBytes += usedBits >>> 3;
        tail = bits << (usedBits & ~7);
        tailBits = usedBits & 7;
    }

    public void writeInt(int value) {
        write(Integer.toUnsignedLong(value), Integer.SIZE);
    }

    /** Writes a count in groups of seven bits, the lowest first, each after a bit that says if another follows. */
    public void writeShort(int count) {
        assert count >= 0;
        int rest = count;
        for (; rest > 0x7f; rest >>>= 7) write(0x80 | (rest & 0x7f), 8);
        write(rest, 8);
    }

    /** Appends bits that another writer holds from a byte boundary on. */
    public void copy(BitWriter source, int fromByte, int lengthBits) {
        assert lengthBits > 0;
        int at = fromByte;
        int left = lengthBits;
        for (; left > MAX_WIDTH_BITS; left -= MAX_WIDTH_BITS, at += MAX_WIDTH_BITS / 8) {
            write(source.longAt(at) >>> (Long.SIZE - MAX_WIDTH_BITS), MAX_WIDTH_BITS);
        }
        write(source.longAt(at) >>> (Long.SIZE - left), left);
    }

    /** Returns a value as a piece: a long with the value's bits at its top, and their count in its low byte. */
    public static long piece(long value, int widthBits) {
        assert widthBits > 0 && widthBits <= MAX_WIDTH_BITS && value >>> widthBits == 0;
        return value << (Long.SIZE - widthBits) | widthBits;
    }

    /** Appends pieces. This is much quicker than a write for each, because the writer's state stays in registers. */
    public void writePieces(long[] pieces, int count) {
        int room = wholeBytes + (count + 1) * Long.BYTES;
        if (room > buffer.length) buffer = Arrays.copyOf(buffer, room * 2);
        byte[] bytes = buffer;
        int at = wholeBytes;
        long bits = tail;
        int usedBits = tailBits;
        for (int i = 0; i < count; i++) {
            bits |= (pieces[i] & ~0xffL) >>> usedBits;
            usedBits += (int) pieces[i] & 0xff;
            LONGS.set(bytes, at, bits);
            at += usedBits >>> 3;
            bits <<= usedBits & ~7;
            usedBits &= 7;
        }
        wholeBytes = at;
        tail = bits;
        tailBits = usedBits;
    }

    /** Appends a piece, less some of its first bits. */
    public void writePiece(long piece, int skippedBits) {
        int widthBits = ((int) piece & 0xff) - skippedBits;
        if (widthBits > 0) write(piece << skippedBits >>> (Long.SIZE - widthBits), widthBits);
    }

    /**
     * Appends {@code pieces[indices[i]]} for each i in a range. It stops at a long whose low byte is over {@link
     * #MAX_WIDTH_BITS}, and returns the i at which it stopped.
     */
    public int gatherPieces(long[] pieces, int[] indices, int from, int to) {
        int room = wholeBytes + (to - from + 1) * Long.BYTES;
        if (room > buffer.length) buffer = Arrays.copyOf(buffer, room * 2);
        byte[] bytes = buffer;
        int at = wholeBytes;
        long bits = tail;
        int usedBits = tailBits;
        int i = from;
        while (i < to) {
            long joined = pieces[indices[i]];
            int widthBits = (int) joined & 0xff;
            if (widthBits > MAX_WIDTH_BITS) break;
            i++;
            // Most pieces are short, so four usually go in one store. Their widths are shifted away or masked off.
            if (i + 2 < to) {
                long second = pieces[indices[i]];
                long third = pieces[indices[i + 1]];
                long fourth = pieces[indices[i + 2]];
                int twoBits = widthBits + ((int) second & 0xff);
                int threeBits = twoBits + ((int) third & 0xff);
                int fourBits = threeBits + ((int) fourth & 0xff);
                if (fourBits <= MAX_WIDTH_BITS) {
                    joined |= second >>> widthBits | third >>> twoBits | fourth >>> threeBits;
                    widthBits = fourBits;
                    i += 3;
                }
            }
            bits |= (joined & ~0xffL) >>> usedBits;
            usedBits += widthBits;
            LONGS.set(bytes, at, bits);
            at += usedBits >>> 3;
            bits <<= usedBits & ~7;
            usedBits &= 7;
        }
        wholeBytes = at;
        tail = bits;
        tailBits = usedBits;
        return i;
    }

    /** Returns all that has been written, and then padded, as the top bits of a long, if it fits in one. */
    public long firstLong() {
        return longAt(0);
    }

    private long longAt(int index) {
        return (long) LONGS.get(buffer, index);
    }

    /** Fills the last byte with zeros, and leaves room for {@link #copy} to read a whole long at any written byte. */
    public void pad() {
        write(0, -tailBits & 7);
        write(0, 0);
    }

    public void clear() {
        wholeBytes = 0;
        tail = 0;
        tailBits = 0;
    }

    public long lengthBits() {
        return wholeBytes * 8L + tailBits;
    }

    public int lengthBytes() {
        return wholeBytes + (tailBits == 0 ? 0 : 1);
    }

    /** Returns the buffer itself, whose first {@link #lengthBytes()} are the padded stream until the next write. */
    public byte[] buffer() {
        return buffer;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer, lengthBytes());
    }
}
