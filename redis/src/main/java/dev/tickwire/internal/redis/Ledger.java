package dev.tickwire.internal.redis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that this node has to say to the directory, and how much of it is still unsaid. Redis only ever has a copy, so the node can
 * say it all again.
 *
 * <p>Its lock guards it and each {@link Stock}. That comes before the locks of seating, and is held while a script is sent.
 */
final class Ledger {
    /** Redis runs nothing else during a report, so each is kept short. */
    private static final int MAX_BATCH = 500;

    /** With no value, it is a retraction. */
    record Change(String key, @Nullable String value, boolean isExclusive) {}

    /**
     * @param kept the promises whose seats these changes count
     * @param isLast whether it leaves nothing unsaid
     */
    record Batch(List<Change> changes, List<String> kept, boolean isLast) {}

    private final Runnable onNews;
    private final Queue<Runnable> notes = new ConcurrentLinkedQueue<>();
    /** The last is the one that is said. */
    private final Map<String, List<Fact>> facts = new HashMap<>();
    /** Counts the joins under way that may have claimed each key, which must not be retracted meanwhile. */
    private final Map<String, Integer> asked = new HashMap<>();

    private final Set<String> unsaid = new LinkedHashSet<>();
    private final Queue<String> kept = new ArrayDeque<>();

    Ledger(Runnable onNews) {
        this.onNews = onNews;
    }

    /** Has something done under the lock before the next batch. It takes no lock itself. */
    void note(Runnable task) {
        notes.add(task);
        onNews.run();
    }

    /** Does what {@link #add} does by way of {@link #note}, and returns what undoes that likewise. */
    Runnable noteFact(Supplier<String> key, Fact fact) {
        note(() -> add(key.get(), fact));
        return () -> note(() -> remove(key.get(), fact));
    }

    synchronized void add(String key, Fact fact) {
        facts.computeIfAbsent(key, each -> new ArrayList<>(1)).add(fact);
        unsaid.add(key);
    }

    synchronized void remove(String key, Fact fact) {
        List<Fact> said = requireNonNull(facts.get(key));
        said.remove(fact);
        if (said.isEmpty()) facts.remove(key);
        unsaid.add(key);
    }

    /** Replaces one fact with another. Either may be null. */
    void replace(String key, @Nullable Fact before, @Nullable Fact after) {
        if (Objects.equals(before, after)) return;
        if (before != null) remove(key, before);
        if (after != null) add(key, after);
    }

    synchronized void beginAsking(List<String> keys) {
        for (String key : keys) asked.merge(key, 1, Integer::sum);
    }

    /** Whatever the join has claimed in Redis and not come to own is retracted. */
    synchronized void endAsking(List<String> keys, @Nullable String promise) {
        for (String key : keys) asked.computeIfPresent(key, (each, count) -> count == 1 ? null : count - 1);
        if (promise != null) kept.add(promise);
        onNews.run();
    }

    synchronized void noteClaimed(List<String> keys) {
        unsaid.addAll(keys);
    }

    synchronized void catchUp() {
        for (Runnable task = notes.poll(); task != null; task = notes.poll()) task.run();
    }

    /** For a new registration, which has said nothing. */
    synchronized void startOver() {
        catchUp();
        unsaid.clear();
        kept.clear();
        unsaid.addAll(facts.keySet());
    }

    synchronized Batch takeBatch() {
        catchUp();
        List<Change> changes = new ArrayList<>();
        Iterator<String> keys = unsaid.iterator();
        while (keys.hasNext() && changes.size() < MAX_BATCH) {
            String key = keys.next();
            List<Fact> said = facts.get(key);
            if (said == null && asked.containsKey(key)) continue;
            keys.remove();
            Fact fact = said == null ? null : said.get(said.size() - 1);
            changes.add(
                    fact == null ? new Change(key, null, false) : new Change(key, fact.value(), fact.onLost() != null));
        }
        List<String> promises = new ArrayList<>();
        while (!keys.hasNext() && !kept.isEmpty() && promises.size() < MAX_BATCH) promises.add(kept.remove());
        return new Batch(changes, promises, !keys.hasNext() && kept.isEmpty());
    }

    /** Lets go of whatever another node has turned out to own. */
    synchronized void lose(String key) {
        for (Fact fact : facts.getOrDefault(key, List.of()))
            requireNonNull(fact.onLost()).run();
    }
}
