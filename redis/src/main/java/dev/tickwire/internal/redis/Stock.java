package dev.tickwire.internal.redis;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Occupancy;
import dev.tickwire.internal.engine.Slots;
import dev.tickwire.internal.model.Settings;
import dev.tickwire.internal.seating.Listing;
import dev.tickwire.internal.seating.RoomName;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the ledger's facts of one game's instances true. Each change costs the same however many there are. */
final class Stock {
    private record Age(long sinceMs, long number) implements Comparable<Age> {
        @Override
        public int compareTo(Age other) {
            return Long.compare(number, other.number);
        }
    }

    /** One instance, as it was last read. */
    private static final class Item {
        final Age age;
        final Map<String, Fact> facts = new HashMap<>(4);
        int players;

        Item(Age age) {
            this.age = age;
        }
    }

    /** The instances that share a fact, which gives the age of the oldest and the sum of their places. */
    private static final class Shelf {
        final TreeMap<Age, Integer> places = new TreeMap<>();
        long sum;

        @Nullable
        Fact fact() {
            return places.isEmpty() ? null : Fact.plain(places.firstKey().sinceMs, Long.toString(sum));
        }
    }

    private final Settings settings;
    private final FactKeys keys;
    private final Ledger ledger;
    private final IntSupplier slot;
    private final Set<Engine> changed = ConcurrentHashMap.newKeySet();
    private final Map<Engine, Item> items = new HashMap<>();
    private final Map<String, Shelf> shelves = new HashMap<>();
    private long made;
    private long players;

    Stock(Settings settings, FactKeys keys, Ledger ledger, IntSupplier slot) {
        this.settings = settings;
        this.keys = keys;
        this.ledger = ledger;
        this.slot = slot;
    }

    /** It takes no lock. */
    void noteChange(Engine engine) {
        if (changed.add(engine)) ledger.note(() -> read(engine));
    }

    // The rest is called under the ledger's lock.

    /** For when the node has another slot. */
    void readAll() {
        items.keySet().forEach(this::noteChange);
    }

    long players() {
        return players;
    }

    int instances() {
        return items.size();
    }

    Status.Game status() {
        return new Status.Game(keys.schema, items.size() < settings.maxInstances());
    }

    private void read(Engine engine) {
        changed.remove(engine);
        Occupancy.Count count = engine.occupancy().count();
        Item item = items.computeIfAbsent(engine, each -> new Item(new Age(System.currentTimeMillis(), ++made)));
        Listing listing = Listing.of(engine, count, settings.seating().spectators());
        Map<String, Fact> facts = count.hasEnded() ? Map.of() : factsOf(engine, item, listing);
        item.facts.forEach((key, before) -> ledger.replace(key, before, facts.get(key)));
        facts.forEach((key, after) -> {
            if (!item.facts.containsKey(key)) ledger.add(key, after);
        });
        item.facts.clear();
        item.facts.putAll(facts);

        String pool = engine.charter().pool();
        if (pool != null) {
            shelve(keys.openSeats(pool), item, count.isOpen() ? count.seats() - count.players() : 0);
            shelve(keys.watchable(pool), item, listing != null && listing.toWatch() ? 1 : 0);
        }
        players -= item.players;
        item.players = count.hasEnded() ? 0 : count.players();
        players += item.players;
        if (count.hasEnded()) items.remove(engine);
    }

    private Map<String, Fact> factsOf(Engine engine, Item item, @Nullable Listing listing) {
        Charter charter = engine.charter();
        Map<String, Fact> facts = new HashMap<>();
        if (charter.room() != null) {
            String key = keys.room(requireNonNull(RoomName.parse(charter.room())));
            facts.put(key, item.facts.getOrDefault(key, Fact.exclusive(engine::yieldName)));
        }
        for (String id : engine.occupancy().reserved())
            facts.put(keys.reservation(id), Fact.plain(item.age.sinceMs, ""));
        // No other node could find an instance whose id has a slot that this one has lost.
        if (listing != null && Slots.ofInstance(charter.id()) == slot.getAsInt()) {
            facts.put(
                    keys.listing(charter.id()),
                    Fact.plain(item.age.sinceMs, Listings.detailOf(item.age.number, listing)));
        }
        return facts;
    }

    private void shelve(String key, Item item, int places) {
        Shelf shelf = shelves.computeIfAbsent(key, each -> new Shelf());
        Fact before = shelf.fact();
        Integer earlier = places == 0 ? shelf.places.remove(item.age) : shelf.places.put(item.age, places);
        shelf.sum += places - Objects.requireNonNullElse(earlier, 0);
        ledger.replace(key, before, shelf.fact());
        if (shelf.places.isEmpty()) shelves.remove(key);
    }
}
