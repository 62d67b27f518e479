package dev.tickwire.internal.wire.packed;

import dev.tickwire.internal.wire.BitReader;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.ArrayList;
import java.util.List;

/** Reads revision 2's edits of lists. */
final class Edits {
    private Edits() {}

    static List<Object> read(BitReader in, Codec.ListOf codec, List<?> old) {
        long length = old.size() + Golomb.readSigned(in);
        if (length < 0 || length > Codec.MAX_CAP) {
            throw ProtocolException.malformed(
                    "an edit leaves %d items, outside 0 to %d".formatted(length, Codec.MAX_CAP));
        }
        List<Object> items = new ArrayList<>();
        long offset = 0;
        long copied = 0;
        while (items.size() < length) {
            boolean isCopy = in.read(1) == 1;
            if (isCopy) offset += Golomb.readSigned(in);
            long count = Golomb.read(in) + 1;
            if (items.size() + count > length)
                throw ProtocolException.malformed("a run goes past the list's new length");
            if (isCopy) {
                long from = items.size() + offset;
                copied += count;
                if (from < 0 || from + count > old.size() || copied > old.size()) {
                    throw ProtocolException.malformed("an edit copies items that the old list doesn't have");
                }
                items.addAll(old.subList((int) from, (int) (from + count)));
            } else {
                for (int i = 0; i < count; i++) items.add(ValueReader.CLIENT.read(in, codec.item()));
            }
        }
        return codec.holds().mark(items);
    }
}
