package dev.tickwire.internal.catalog;

import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.catalog.ByteReader;
import dev.tickwire.internal.wire.catalog.CatalogCodec;
import dev.tickwire.internal.wire.catalog.CatalogField;
import dev.tickwire.internal.wire.catalog.CodecKind;
import dev.tickwire.internal.wire.catalog.Hints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Any other list, map or nullable value: a blob of a count, and then a section for each item.
 *
 * @param isKeyedByRef whether it is a map, each of whose items begins with a reference
 */
record BlobCarrier(Layout item, int maxItems, Holds holds, boolean isKeyedByRef) implements Carrier {
    /** The caps of nested lists multiply, past what a frame can be. */
    private static final int LARGEST_CAP = 1 << 26;

    @Override
    public CatalogField describe(String name) {
        CatalogCodec codec = CatalogCodec.sized(CodecKind.BLOB, cap());
        return new CatalogField(name, codec, null, null, new Hints(null, false, items(), holds));
    }

    private Hints.Items items() {
        return new Hints.Items(maxItems, item.section());
    }

    private int cap() {
        return (int) Math.min(LARGEST_CAP, BytesCarrier.MAX_LENGTH_BYTES + maxItems * item.maxBytes());
    }

    @Override
    public double maxBytes() {
        return BytesCarrier.MAX_LENGTH_BYTES + cap();
    }

    @Override
    public int skip(int[] words, int at) {
        int next = at + 1;
        for (int i = 0; i < words[at]; i++) next = item.skip(words, next);
        return next;
    }

    @Override
    public int write(Pen pen, int[] words, int at) {
        int place = pen.out.reserve();
        pen.out.varu(isKeyedByRef ? countNamed(pen, words, at) : words[at]);
        int next = at + 1;
        for (int i = 0; i < words[at]; i++) {
            next = isNameless(pen, words, next) ? item.skip(words, next) : item.write(pen, words, next);
        }
        pen.out.fillLength(place);
        return next;
    }

    private int countNamed(Pen pen, int[] words, int at) {
        int count = 0;
        for (int i = 0, next = at + 1; i < words[at]; i++, next = item.skip(words, next)) {
            if (!isNameless(pen, words, next)) count++;
        }
        return count;
    }

    /** An event may name entities that lived between two sends. They have no netIds, so their keys would all be 0. */
    private boolean isNameless(Pen pen, int[] words, int at) {
        return isKeyedByRef && pen.netIdOf(words[at]) == 0;
    }

    @Override
    public Object read(Object value, Reading reading) {
        ByteReader in = new ByteReader((byte[]) value);
        // No bytes at all are the zero of a blob, which a client that knows nothing of the items would send.
        int count = in.atEnd() ? 0 : items().readCount(in);
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Map<String, Object> flat = item.section().read(in, reading.clientTick);
            item.section().requireNames(flat);
            items.add(item.readItem(flat, reading));
        }
        in.expectEnd();
        return items;
    }
}
