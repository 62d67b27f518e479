package dev.tickwire.internal.packed;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.packed.Golomb;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToLongFunction;

/**
 * Writes a list as an edit of the one before it. It is greedy, and takes time in proportion to the two lists: at each item
 * it tries a few likely places in the old list, and copies the longest run that pays for itself.
 */
final class ListEditor {
    /** About what it costs to end a run of new items and begin another. */
    private static final int INTERRUPTION_BITS = 4;

    /** What each word beyond an item's least, as of its text, is taken to cost. */
    private static final int EXTRA_WORD_BITS = 16;

    /** A player may choose a list's items, but can't know which of them collide. No edit depends on this. */
    private static final int HASH_SEED = ThreadLocalRandom.current().nextInt();

    private final Items old = new Items();
    private final Items fresh = new Items();

    /** By hash, one more than the index of an old item. It is filled when first needed in each edit. */
    private int[] places = {};

    private int placeMask;
    private int uncopied;
    private int bestFrom;
    private int bestLength;

    /** A list's words, and where each item begins among them. */
    private static final class Items {
        private final Ints starts = new Ints();
        private int[] words = {};
        private int count;

        void index(Codec item, int[] list) {
            words = list;
            count = list[0];
            starts.clear();
            starts.add(1);
            for (int i = 0; i < count; i++) starts.add(Words.end(item, list, starts.get(i)));
        }

        boolean matches(int index, Items other, int otherIndex) {
            return Arrays.equals(
                    words,
                    starts.get(index),
                    starts.get(index + 1),
                    other.words,
                    other.starts.get(otherIndex),
                    other.starts.get(otherIndex + 1));
        }

        int hash(int index) {
            int hash = HASH_SEED;
            for (int at = starts.get(index); at < starts.get(index + 1); at++) {
                hash = (hash ^ words[at]) * 0x9e3779b1;
                hash = (hash ^ hash >>> 15) * 0x85ebca6b;
                hash ^= hash >>> 13;
            }
            return hash;
        }
    }

    void write(BitWriter out, Codec item, int[] oldList, int[] freshList, Standpoint standpoint) {
        old.index(item, oldList);
        fresh.index(item, freshList);
        placeMask = 0;
        uncopied = old.count;
        long leastBits = leastBits(item);
        long leastWords = leastWords(item);

        Golomb.writeSigned(out, fresh.count - old.count);
        int offset = 0;
        int written = 0;
        for (int at = 0; at < fresh.count; ) {
            findRun(at, offset);
            int shift = bestFrom - at - offset;
            long extraWords = fresh.starts.get(at + bestLength) - fresh.starts.get(at) - bestLength * leastWords;
            long savedBits = bestLength * leastBits + extraWords * EXTRA_WORD_BITS;
            if (bestLength == 0
                    || savedBits <= INTERRUPTION_BITS + Golomb.bits(Golomb.fold(shift)) + Golomb.bits(bestLength - 1)) {
                // Items of no bits never pay, and stepping through their runs one by one would take quadratic time.
                at = leastBits == 0 ? fresh.count : at + 1;
                continue;
            }
            writeItems(out, item, written, at, standpoint);
            out.write(1, 1);
            Golomb.writeSigned(out, shift);
            Golomb.write(out, bestLength - 1);
            offset += shift;
            uncopied -= bestLength;
            at += bestLength;
            written = at;
        }
        writeItems(out, item, written, fresh.count, standpoint);
    }

    /** Tries where the last copy left off, the same distance from either end, and then wherever the item itself was. */
    private void findRun(int at, int offset) {
        bestLength = 0;
        tryRun(at, at + offset);
        tryRun(at, at);
        tryRun(at, at + old.count - fresh.count);
        if (at + bestLength < fresh.count) tryRun(at, placeOf(at));
    }

    private void tryRun(int at, int from) {
        if (from < 0 || (bestLength > 0 && from == bestFrom)) return;
        int most = Math.min(uncopied, Math.min(fresh.count - at, old.count - from));
        int length = 0;
        while (length < most && fresh.matches(at + length, old, from + length)) length++;
        if (length <= bestLength) return;
        bestFrom = from;
        bestLength = length;
    }

    /** Returns where a new item first is in the old list, or -1. */
    private int placeOf(int at) {
        if (placeMask == 0) {
            placeMask = Integer.highestOneBit(old.count + 1) * 4 - 1;
            if (places.length <= placeMask) places = new int[placeMask + 1];
            Arrays.fill(places, 0, placeMask + 1, 0);
            for (int i = old.count - 1; i >= 0; i--) places[bucketOf(old, i)] = i + 1;
        }
        return places[bucketOf(fresh, at)] - 1;
    }

    private int bucketOf(Items items, int index) {
        int bucket = items.hash(index) & placeMask;
        while (places[bucket] != 0 && !items.matches(index, old, places[bucket] - 1)) bucket = (bucket + 1) & placeMask;
        return bucket;
    }

    private void writeItems(BitWriter out, Codec item, int from, int to, Standpoint standpoint) {
        if (from == to) return;
        out.write(0, 1);
        Golomb.write(out, to - from - 1);
        for (int i = from; i < to; i++) Words.write(out, item, fresh.words, fresh.starts.get(i), standpoint);
    }

    private static long leastBits(Codec codec) {
        if (codec instanceof Codec.RecordOf record) return sum(record, ListEditor::leastBits);
        return codec instanceof Codec.Scalar scalar ? scalar.widthBits() : Byte.SIZE;
    }

    private static long leastWords(Codec codec) {
        return codec instanceof Codec.RecordOf record ? sum(record, ListEditor::leastWords) : 1;
    }

    private static long sum(Codec.RecordOf record, ToLongFunction<Codec> measure) {
        long sum = 0;
        for (int i = 0; i < record.fields().size(); i++)
            sum += measure.applyAsLong(record.fields().get(i).codec());
        return sum;
    }
}
