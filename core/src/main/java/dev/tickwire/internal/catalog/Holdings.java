package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Update;
import dev.tickwire.internal.wire.catalog.Catalog;
import java.util.Arrays;

/** The objects that one session holds, and the ENTITIES blocks that keep them up to date. */
final class Holdings {
    private static final int NO_MORE = Integer.MAX_VALUE;

    private final CatalogCache cache;

    /** The same keys twice: in the order of the viewer's places, which say what has gone, and in that of a frame. */
    private final Ints byPlace = new Ints();

    private final Ints sorted = new Ints();

    Holdings(CatalogCache cache) {
        this.cache = cache;
    }

    /** Forgets them all, so that everything in view enters with the next update, and nothing leaves. */
    void clear() {
        byPlace.clear();
        sorted.clear();
    }

    /** Tells whether anything in view is moving. */
    boolean write(Update update) {
        Ints leaving = cache.leaving;
        Ints entering = cache.entering;
        leaving.clear();
        entering.clear();
        if (byPlace.size() > 0 && update.gone().size() > 0) takeOut(update.gone(), leaving);
        for (int place = byPlace.size(); place < update.held().size(); place++) {
            entering.add(requireNonNull(cache.atSlot(update.held().get(place))).key);
        }
        byPlace.addAll(entering);
        entering.sort();
        boolean anyMoves = writeBlocks(entering, leaving, update.sinceSend());
        mergeIn(entering);
        return anyMoves;
    }

    private void takeOut(Ints gonePlaces, Ints leaving) {
        for (int i = 0; i < gonePlaces.size(); i++) leaving.add(byPlace.get(gonePlaces.get(i)));
        byPlace.removeAt(gonePlaces);
        leaving.sort();
        Ints indices = cache.entering;
        for (int i = 0; i < leaving.size(); i++) indices.add(indexOf(leaving.get(i)));
        sorted.removeAt(indices);
        indices.clear();
    }

    private boolean writeBlocks(Ints entering, Ints leaving, long sinceSend) {
        boolean anyMoves = false;
        int entered = 0;
        int kept = 0;
        int left = 0;
        while (true) {
            int next = Math.min(peek(entering, entered), Math.min(peek(sorted, kept), peek(leaving, left)));
            if (next == NO_MORE) return anyMoves;
            Catalog.Archetype archetype = cache.format.catalog().archetypes().get(Shown.archetypeOf(next));
            int endKey = (archetype.idx() + 1) << NetIds.BITS;

            for (; peek(entering, entered) < endKey; entered++) {
                Shown shown = cache.withKey(entering.get(entered));
                cache.blocks.enter(archetype, shown.netId);
                shown.writeEnter(cache.frame, cache.vitals.instanceId());
                anyMoves |= shown.isMoving();
            }
            int keptEnd = indexOf(endKey);
            anyMoves |= cache.writeChanges(archetype, sorted.items(), kept, keptEnd, sinceSend);
            kept = keptEnd;
            for (; peek(leaving, left) < endKey; left++)
                cache.blocks.leave(archetype, Shown.netIdOf(leaving.get(left)));
        }
    }

    private void mergeIn(Ints entering) {
        int end = sorted.size();
        int[] keys = sorted.reserve(entering.size());
        sorted.resize(end + entering.size());
        for (int i = entering.size() - 1; i >= 0; i--) {
            int at = -1 - Arrays.binarySearch(keys, 0, end, entering.get(i));
            System.arraycopy(keys, at, keys, at + i + 1, end - at);
            keys[at + i] = entering.get(i);
            end = at;
        }
    }

    /** Returns where a key is among the sorted ones, or where it would be. */
    private int indexOf(int key) {
        int found = Arrays.binarySearch(sorted.items(), 0, sorted.size(), key);
        return found >= 0 ? found : -1 - found;
    }

    private static int peek(Ints keys, int index) {
        return index < keys.size() ? keys.get(index) : NO_MORE;
    }
}
