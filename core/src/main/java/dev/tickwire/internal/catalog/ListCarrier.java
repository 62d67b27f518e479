package dev.tickwire.internal.catalog;

import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import java.util.List;

/** A list or nullable value that the catalog's own codec can carry. */
record ListCarrier(Carrier item, int maxItems, Holds holds) implements Carrier {
    static final int MAX_ITEMS = 255;

    @Override
    public CatalogField describe(String name) {
        CatalogField one = item.describe(name);
        return new CatalogField(
                name,
                CatalogCodec.list(one.codec(), 0, maxItems),
                null,
                one.smoothing(),
                one.hints().holding(holds));
    }

    @Override
    public double maxBytes() {
        return BytesCarrier.MAX_LENGTH_BYTES + maxItems * item.maxBytes();
    }

    @Override
    public int skip(int[] words, int at) {
        int next = at + 1;
        for (int i = 0; i < words[at]; i++) next = item.skip(words, next);
        return next;
    }

    @Override
    public int write(Pen pen, int[] words, int at) {
        pen.out.varu(words[at]);
        int next = at + 1;
        for (int i = 0; i < words[at]; i++) next = item.write(pen, words, next);
        return next;
    }

    @Override
    public Object read(Object value, Reading reading) {
        return ((List<?>) value).stream().map(each -> item.read(each, reading)).toList();
    }
}
