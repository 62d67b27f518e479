package dev.tickwire.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.replication.Aliases;
import dev.tickwire.internal.replication.Face;
import dev.tickwire.internal.replication.Update;
import dev.tickwire.internal.wire.catalog.Catalog;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The objects that one session holds, and the ENTITIES blocks that keep them up to date. */
final class Holdings {
    private static final int NO_MORE = Integer.MAX_VALUE;

    private final CatalogCache cache;
    private final Aliases aliases;

    /** The held objects that can hide, by key. */
    private final Map<Integer, Shown> aliased = new HashMap<>();

    /** The same keys twice: in the order of the viewer's places, which say what has gone, and in that of a frame. */
    private final Ints byPlace = new Ints();

    private final Ints sorted = new Ints();

    Holdings(CatalogCache cache, Aliases aliases) {
        this.aliases = aliases;
        this.cache = cache;
    }

    /** Forgets them all, so that everything in view enters with the next update, and nothing leaves. */
    void clear() {
        byPlace.clear();
        sorted.clear();
        aliased.clear();
    }

    int keyAt(int place) {
        return byPlace.get(place);
    }

    /** Tells whether anything in view is moving. */
    boolean write(Update update) {
        Ints leaving = cache.leaving;
        Ints entering = cache.entering;
        leaving.clear();
        entering.clear();
        if (byPlace.size() > 0 && update.gone().size() > 0) takeOut(update.gone(), leaving);
        for (int place = byPlace.size(); place < update.held().size(); place++) {
            entering.add(takeIn(requireNonNull(cache.atSlot(update.held().get(place))), leaving, update.tick()));
        }
        byPlace.addAll(entering);
        entering.sort();
        boolean anyMoves = writeBlocks(entering, leaving, update);
        mergeIn(entering);
        return anyMoves;
    }

    /** Returns the key that an object has in this session. */
    private int takeIn(Shown shared, Ints leaving, long tick) {
        if (!shared.type.model.hides()) return shared.key;
        Catalog.Archetype archetype = cache.format.catalog().archetypes().get(Shown.archetypeOf(shared.key));
        int id = shared.replica.id();
        // One that is spawned again may have kept its id, and a netId can't both leave and enter in one frame.
        if (Arrays.binarySearch(leaving.items(), 0, leaving.size(), shared.key | aliases.of(id)) >= 0) {
            aliases.forget(aliases.of(id));
        }
        Shown shown = new Shown(shared.replica, shared.type, archetype, aliases.of(id), tick);
        aliased.put(shown.key, shown);
        return shown.key;
    }

    private Shown withKey(int key) {
        return aliases.isAlias(key) ? requireNonNull(aliased.get(key)) : cache.withKey(key);
    }

    private void takeOut(Ints gonePlaces, Ints leaving) {
        for (int i = 0; i < gonePlaces.size(); i++) leaving.add(byPlace.get(gonePlaces.get(i)));
        byPlace.removeAt(gonePlaces);
        leaving.sort();
        Ints indices = cache.entering;
        for (int i = 0; i < leaving.size(); i++) indices.add(indexOf(leaving.get(i)));
        sorted.removeAt(indices);
        indices.clear();
        for (int i = 0; i < leaving.size(); i++) {
            Shown shown = aliases.isAlias(leaving.get(i)) ? aliased.remove(leaving.get(i)) : null;
            // Where no reference needs it to last, an alias would only let a client know the object when it comes back.
            if (shown != null && !shown.type.model.isReferable()) aliases.forget(shown.netId);
        }
    }

    private boolean writeBlocks(Ints entering, Ints leaving, Update update) {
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
                Shown shown = withKey(entering.get(entered));
                cache.blocks.enter(archetype, shown.netId);
                shown.writeEnter(cache.frame, update.faceOf(shown.replica), cache.vitals.instanceId());
                anyMoves |= shown.isMoving();
            }
            int keptEnd = indexOf(endKey);
            boolean isCached = update.sinceSend() == cache.table.send() - 1
                    && !update.isRationed()
                    && !cache.format.typeOf(archetype).isPersonal;
            anyMoves |= isCached
                    ? cache.writeChanges(archetype, sorted.items(), kept, keptEnd)
                    : writeFromStamps(archetype, kept, keptEnd, update);
            kept = keptEnd;
            for (; peek(leaving, left) < endKey; left++)
                cache.blocks.leave(archetype, Shown.netIdOf(leaving.get(left)));
        }
    }

    private boolean writeFromStamps(Catalog.Archetype archetype, int from, int to, Update update) {
        boolean anyMoves = false;
        for (int i = from; i < to; i++) {
            Shown shown = withKey(sorted.get(i));
            if (shown.type.model.hides()) shown.follow(update.tick(), cache.table.send());
            anyMoves |= shown.isMoving();
            if (!shown.hasSegmentSince(update.sinceSendOf(shown.replica))) continue;
            cache.blocks.segment(archetype, shown.netId);
            shown.writePosition(cache.frame.out);
        }
        for (int i = from; i < to; i++) {
            Shown shown = withKey(sorted.get(i));
            Face face = update.faceOf(shown.replica);
            int mask = shown.type.groups.changedSince(face, update.sinceSendOf(shown.replica));
            if (mask == 0) continue;
            cache.blocks.state(archetype, shown.netId, mask);
            int bytesBefore = cache.frame.out.length();
            shown.type.groups.write(cache.frame, face, mask);
            if (update.isUrgent(shown.replica))
                update.noteUrgentBits((long) (cache.frame.out.length() - bytesBefore) * Byte.SIZE);
        }
        return anyMoves;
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
