package dev.tickwire.internal.wire;

/** Reads a peer's bitstream, most significant bit first. Any fault in it is a {@link ProtocolException}. */
public final class BitReader {
    private final byte[] bytes;
    private long positionBits;

    public BitReader(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Reads up to 32 bits, unsigned. */
    public long read(int widthBits) {
        assert widthBits >= 0 && widthBits <= Integer.SIZE;
        require(widthBits);
        long endBits = positionBits + widthBits;
        long window = 0;
        for (int i = (int) (positionBits >>> 3); i * 8L < endBits; i++) window = window << 8 | (bytes[i] & 0xff);
        positionBits = endBits;
        return (window >>> (-endBits & 7)) & ((1L << widthBits) - 1);
    }

    public int readInt() {
        return (int) read(Integer.SIZE);
    }

    /** Reads what {@link BitWriter#writeShort} wrote. */
    public int readShort() {
        long count = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            long group = read(8);
            count |= (group & 0x7f) << shift;
            if (count > Integer.MAX_VALUE) throw ProtocolException.malformed("a count is 2^31 or more");
            if (group < 0x80) return (int) count;
        }
        throw ProtocolException.malformed("a count has more than five groups");
    }

    public byte[] readBytes(int count) {
        require(count * 8L);
        byte[] read = new byte[count];
        for (int i = 0; i < count; i++) read[i] = (byte) read(8);
        return read;
    }

    /** Tells whether only the zeros that pad the last byte are left. */
    public boolean atEnd() {
        long left = leftBits();
        return left == 0 || (left < 8 && (bytes[bytes.length - 1] & ((1 << left) - 1)) == 0);
    }

    public void requireEnd() {
        if (!atEnd()) throw ProtocolException.malformed(leftBits() + " bits are left over after the last field");
    }

    private long leftBits() {
        return bytes.length * 8L - positionBits;
    }

    private void require(long bits) {
        if (bits > leftBits()) {
            throw ProtocolException.malformed("cut short: %d bits are needed and %d left".formatted(bits, leftBits()));
        }
    }
}
