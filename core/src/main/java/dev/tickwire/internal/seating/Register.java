package dev.tickwire.internal.seating;

import dev.tickwire.Disposal;
import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.engine.Engine;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One game's running instances, by all that they are asked for by. Its {@link Directory}'s lock guards it. */
final class Register {
    /** Its number counts the instances, so that older ones are filled first. */
    record Entry(Engine engine, long number, @Nullable RoomName room, CompletableFuture<Disposal> forgotten) {}

    private record Opening(String pool, long number, long id) {}

    /** Oldest first. */
    private final Map<Long, Entry> byId = new LinkedHashMap<>();

    private final Map<String, Entry> byRoom = new HashMap<>();
    /** Newest first. An entry stays until its instance ends, so its seat may have been taken or have lapsed. */
    private final Map<String, Deque<Entry>> byReservation = new HashMap<>();
    /**
     * Every public instance that has a free seat, and some that have just lost their last. So a join doesn't look at the full
     * ones. Game threads add to it, with no lock.
     */
    private final NavigableSet<Opening> openings =
            new ConcurrentSkipListSet<>(Comparator.comparing(Opening::pool).thenComparingLong(Opening::number));

    /** Returns what an instance is to run when it may have a free seat again. */
    Runnable reopener(Charter charter, long number) {
        String pool = charter.pool();
        if (pool == null) return () -> {};
        Opening opening = new Opening(pool, number, charter.id());
        return () -> openings.add(opening);
    }

    void add(Entry entry) {
        Charter charter = entry.engine.charter();
        byId.put(charter.id(), entry);
        if (entry.room != null) byRoom.put(entry.room.key(), entry);
        for (String id : charter.reserved())
            byReservation.computeIfAbsent(id, each -> new ArrayDeque<>(1)).addFirst(entry);
        reopener(charter, entry.number).run();
    }

    /** A newer room of the same name is spared. */
    void remove(Entry entry) {
        Charter charter = entry.engine.charter();
        byId.remove(charter.id(), entry);
        if (entry.room != null) byRoom.remove(entry.room.key(), entry);
        if (charter.pool() != null) openings.remove(new Opening(charter.pool(), entry.number, charter.id()));
        for (String id : charter.reserved()) {
            byReservation.computeIfPresent(id, (each, entries) -> {
                entries.remove(entry);
                return entries.isEmpty() ? null : entries;
            });
        }
    }

    Collection<Entry> all() {
        return byId.values();
    }

    boolean hasId(long id) {
        return byId.containsKey(id);
    }

    boolean isEmpty() {
        return byId.isEmpty() && byRoom.isEmpty() && byReservation.isEmpty() && openings.isEmpty();
    }

    @Nullable
    Entry withId(long id) {
        return unlessEnded(byId.get(id));
    }

    @Nullable
    Entry inRoom(RoomName name) {
        return unlessEnded(byRoom.get(name.key()));
    }

    /** Returns the newest instance that keeps a seat for an identity which has yet to come. */
    @Nullable
    Entry reservedFor(@Nullable String id) {
        Deque<Entry> entries = byReservation.get(id);
        if (entries == null) return null;
        return entries.stream()
                .filter(entry -> entry.engine.occupancy().isReservedFor(id))
                .findFirst()
                .orElse(null);
    }

    /** Returns the oldest instance of a pool that has a free seat, among those that suit. */
    @Nullable
    Entry openIn(String pool, Predicate<Engine> suits) {
        for (Opening opening : openings.subSet(new Opening(pool, 0, 0), new Opening(pool, Long.MAX_VALUE, 0))) {
            // It is taken out before it is looked at, so that a seat which is freed in between can't be missed.
            openings.remove(opening);
            Entry entry = byId.get(opening.id);
            if (entry != null && entry.engine.occupancy().count().isOpen()) {
                openings.add(opening);
                if (suits.test(entry.engine)) return entry;
            }
        }
        return null;
    }

    private static @Nullable Entry unlessEnded(@Nullable Entry entry) {
        return entry == null || entry.engine.occupancy().count().hasEnded() ? null : entry;
    }
}
