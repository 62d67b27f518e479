package dev.tickwire.internal.catalog;

import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;

/** Text or bytes, up to a cap or padded to it. */
record BytesCarrier(CodecKind kind, int cap) implements Carrier {
    static final int MAX_LENGTH_BYTES = 5;

    @Override
    public CatalogField describe(String name) {
        return new CatalogField(name, CatalogCodec.sized(kind, cap));
    }

    @Override
    public double maxBytes() {
        return cap + MAX_LENGTH_BYTES;
    }

    @Override
    public int skip(int[] words, int at) {
        return at + 1 + (words[at] + Integer.BYTES - 1) / Integer.BYTES;
    }

    @Override
    public int write(Pen pen, int[] words, int at) {
        int count = words[at];
        if (kind != CodecKind.BYTES) pen.out.varu(count);
        int next = at + 1;
        for (int left = count; left > 0; left -= Integer.BYTES) {
            pen.out.fixed(Integer.reverseBytes(words[next++]), Byte.SIZE * Math.min(left, Integer.BYTES));
        }
        if (kind == CodecKind.BYTES) {
            for (int i = count; i < cap; i++) pen.out.u8(0);
        }
        return next;
    }

    @Override
    public Object read(Object value, Reading reading) {
        return value;
    }
}
