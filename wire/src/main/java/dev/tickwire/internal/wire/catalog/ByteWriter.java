package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes little-endian values into a buffer that grows and is reused. Only growing and {@link #str} allocate. */
public final class ByteWriter {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int MAX_VARU_BYTES = 5;

    private byte[] buffer = new byte[256];
    private int length;

    /** How many bits of the last byte an open pack has taken. */
    private int packBits;

    /** Writes the low 8, 16, 24 or 32 bits of a signed or unsigned value. */
    public void fixed(int value, int widthBits) {
        assert widthBits == 8 || widthBits == 16 || widthBits == 24 || widthBits == 32;
        makeRoom(Integer.BYTES);
        INTS.set(buffer, length, value);
        length += widthBits >>> 3;
    }

    public void u8(int value) {
        assert value >>> 8 == 0;
        fixed(value, 8);
    }

    public void u16(int value) {
        assert value >>> 16 == 0;
        fixed(value, 16);
    }

    /** Writes the low 32 bits, since ticks and clocks wrap. */
    public void u32(long value) {
        fixed((int) value, 32);
    }

    public void u64(long value) {
        u32(value);
        u32(value >>> 32);
    }

    public void f64(double value) {
        u64(Double.doubleToLongBits(value));
    }

    public void varu(long value) {
        assert value >>> 32 == 0;
        makeRoom(MAX_VARU_BYTES);
        length = putVaru(length, value);
    }

    public void vari(int value) {
        varu(Integer.toUnsignedLong((value << 1) ^ (value >> 31)));
    }

    public void raw(byte[] bytes) {
        raw(bytes, 0, bytes.length);
    }

    public void raw(byte[] bytes, int from, int count) {
        makeRoom(count);
        System.arraycopy(bytes, from, buffer, length, count);
        length += count;
    }

    /** Writes the segments or the states, each after the gap from the last one's netId, and returns how many there are. */
    int run(Changes changes, boolean ofStates, byte[] source) {
        int roomBytes = (MAX_VARU_BYTES + Changes.SLACK_BYTES) * changes.count;
        makeRoom(roomBytes);
        int[] netIds = changes.netIds;
        long[] entries = changes.entries;
        int at = length;
        int previous = -1;
        int written = 0;
        for (int i = 0, end = changes.count; i < end; i++) {
            long entry = entries[i];
            int count = ofStates ? Changes.stateBytes(entry) : Changes.segmentBytes(entry);
            if (count == 0) continue;
            int start = Changes.start(entry) + (ofStates ? Changes.segmentBytes(entry) : 0);
            int gap = netIds[i] - previous - 1;
            previous = netIds[i];
            written++;
            if (gap < 1 << 14 && count <= Changes.SLACK_BYTES) {
                int isLong = (0x7f - gap) >>> 31;
                INTS.set(buffer, at, (gap & 0x7f) | (isLong << 7) | (gap >>> 7 << 8));
                at += 1 + isLong;
                LONGS.set(buffer, at, (long) LONGS.get(source, start));
                LONGS.set(buffer, at + Long.BYTES, (long) LONGS.get(source, start + Long.BYTES));
                at += count;
            } else {
                length = at;
                varu(gap);
                raw(source, start, count);
                makeRoom(roomBytes);
                at = length;
            }
        }
        length = at;
        return written;
    }

    /**
     * Writes bytes after their length.
     *
     * @throws IllegalArgumentException if they are over the cap
     */
    public void blob(byte[] bytes, int maxBytes) {
        if (bytes.length > maxBytes) {
            throw new IllegalArgumentException("%d bytes are over the cap of %d".formatted(bytes.length, maxBytes));
        }
        varu(bytes.length);
        raw(bytes);
    }

    public void str(String text, int maxBytes) {
        blob(text.getBytes(UTF_8), maxBytes);
    }

    /** Adds a value to a section's pack, least significant bit first. */
    public void pack(int value, int widthBits) {
        assert widthBits >= 1 && widthBits <= 24 && value >>> widthBits == 0;
        int bits = value << packBits;
        if (packBits > 0) bits |= buffer[--length] & 0xff;
        int usedBits = packBits + widthBits;
        fixed(bits, (usedBits + 7) & ~7);
        packBits = usedBits & 7;
    }

    /** Makes the next {@link #pack} start a byte of its own. Call it between any two sections. */
    public void endPack() {
        packBits = 0;
    }

    /** Leaves a place for a {@code varu} that is not yet known. Fill places in the reverse of their order. */
    public int reserve() {
        u8(0);
        return length - 1;
    }

    /** Puts the shortest form of a value in a reserved place, moving what follows if that takes more than a byte. */
    public void fill(int place, int value) {
        assert place < length && value >= 0;
        int extraBytes = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(value | 1)) / 7;
        if (extraBytes > 0) {
            makeRoom(extraBytes);
            System.arraycopy(buffer, place + 1, buffer, place + 1 + extraBytes, length - place - 1);
            length += extraBytes;
        }
        putVaru(place, value);
    }

    /** Fills a reserved place with the number of bytes written since, which makes them a length-prefixed block. */
    public void fillLength(int place) {
        fill(place, length - place - 1);
    }

    private int putVaru(int index, long value) {
        int at = index;
        long rest = value;
        for (; rest > 0x7f; rest >>>= 7) buffer[at++] = (byte) (rest | 0x80);
        buffer[at] = (byte) rest;
        return at + 1;
    }

    private void makeRoom(int bytes) {
        if (bytes > buffer.length - length) buffer = Arrays.copyOf(buffer, Math.max(length + bytes, buffer.length * 2));
    }

    /** Takes back all but the first bytes. */
    public void truncate(int keptBytes) {
        assert keptBytes >= 0 && keptBytes <= length;
        length = keptBytes;
        packBits = 0;
    }

    public void clear() {
        truncate(0);
    }

    public int length() {
        return length;
    }

    /** Returns the buffer itself, whose first {@link #length()} bytes are valid until the next write. */
    public byte[] buffer() {
        return buffer;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer, length);
    }
}
