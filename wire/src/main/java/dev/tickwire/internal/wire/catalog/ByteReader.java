package dev.tickwire.internal.wire.catalog;

import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Reads a peer's little-endian values. Every fault is a {@link ProtocolException}, found before any allocation. */
public final class ByteReader {
    private final byte[] bytes;
    private final int end;
    private int at;

    /** The bits of an open pack that are read but not yet taken. */
    private int pack;

    private int packBits;

    public ByteReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    private ByteReader(byte[] bytes, int from, int end) {
        this.bytes = bytes;
        this.at = from;
        this.end = end;
    }

    /** Reads 8, 16, 24 or 32 bits, and leaves any above them zero. */
    public int fixed(int widthBits) {
        int from = take(widthBits >>> 3);
        int value = 0;
        for (int i = at - 1; i >= from; i--) value = (value << 8) | (bytes[i] & 0xff);
        return value;
    }

    public int signed(int widthBits) {
        int spareBits = Integer.SIZE - widthBits;
        return (fixed(widthBits) << spareBits) >> spareBits;
    }

    public int u8() {
        return fixed(8);
    }

    public int u16() {
        return fixed(16);
    }

    public long u32() {
        return Integer.toUnsignedLong(fixed(32));
    }

    public long u64() {
        return u32() | (u32() << 32);
    }

    public double f64() {
        return Double.longBitsToDouble(u64());
    }

    public long varu() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int group = u8();
            if (shift == 28 && group > 0x0f) throw ProtocolException.malformed("a varu is over 32 bits");
            value |= (long) (group & 0x7f) << shift;
            if (group < 0x80) return value;
        }
    }

    public int vari() {
        int zigzag = (int) varu();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public byte[] raw(int count) {
        int from = take(count);
        return Arrays.copyOfRange(bytes, from, at);
    }

    public byte[] rest() {
        return raw(end - at);
    }

    public byte[] blob(int maxBytes) {
        long length = varu();
        if (length > maxBytes) {
            throw ProtocolException.malformed("%d bytes are over the cap of %d".formatted(length, maxBytes));
        }
        return raw((int) length);
    }

    public String str(int maxBytes) {
        return Utf8.decode(blob(maxBytes));
    }

    /** Takes a value from a section's pack, least significant bit first. */
    public int pack(int widthBits) {
        for (; packBits < widthBits; packBits += 8) pack |= u8() << packBits;
        int value = pack & ((1 << widthBits) - 1);
        pack >>>= widthBits;
        packBits -= widthBits;
        return value;
    }

    /** Drops a pack's spare bits. Call it between any two sections. */
    public void endPack() {
        pack = 0;
        packBits = 0;
    }

    /** Passes over a length-prefixed block, and returns a reader of its content. */
    public ByteReader block() {
        int from = take(varu());
        return new ByteReader(bytes, from, at);
    }

    /** Reads a count and that many items. Each must take at least a byte, so a false count runs out of input. */
    <T> List<T> counted(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (long left = varu(); left > 0; left--) items.add(item.get());
        return items;
    }

    public void skip(int count) {
        take(count);
    }

    long positionBits() {
        return (long) at * Byte.SIZE - packBits;
    }

    public boolean atEnd() {
        return at == end;
    }

    public void expectEnd() {
        if (!atEnd()) throw ProtocolException.malformed("bytes are left over: " + (end - at));
    }

    private int take(long count) {
        if (count > end - at) {
            throw ProtocolException.malformed("cut short: %d bytes are needed and %d left".formatted(count, end - at));
        }
        int from = at;
        at += (int) count;
        return from;
    }
}
