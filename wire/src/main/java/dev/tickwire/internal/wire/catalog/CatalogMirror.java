package dev.tickwire.internal.wire.catalog;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import dev.tickwire.internal.wire.catalog.Catalog.Grid;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What one session holds, kept up to date from its frames. A frame is read whole before it comes here, so bad bytes
 * change nothing. What outlasts no frame, such as ACKS and EXT, stays in the {@link Tick}.
 */
public final class CatalogMirror {
    private final int segmentHistory;
    private final NavigableMap<Long, Held> entities = new TreeMap<>();

    /** By grid, then by cell. A grid may have millions of cells, so empty ones are left out. */
    private final Map<Integer, Map<Integer, List<Long>>> counts = new TreeMap<>();

    private final Map<String, List<Double>> metrics = new LinkedHashMap<>();
    private Tick.@Nullable Self self;
    private long tick = -1;
    private long anomalies;

    /** An entity in view. Its values are as a {@link Section} holds them. */
    public static final class Held {
        private final Archetype archetype;
        private final long netId;
        private final Map<String, Object> values;
        private final @Nullable Track track;

        private Held(Archetype archetype, Tick.Enter enter, int segmentHistory) {
            this.archetype = archetype;
            this.netId = enter.netId();
            this.values = new LinkedHashMap<>(enter.values());
            Position position = archetype.position();
            this.track = position == null ? null : new Track(position, requireNonNull(enter.segment()), segmentHistory);
        }

        public Archetype archetype() {
            return archetype;
        }

        public long netId() {
            return netId;
        }

        /** Returns a live view of the public values, by field name. */
        public Map<String, Object> values() {
            return Collections.unmodifiableMap(values);
        }

        /** Returns null if the archetype has no position. */
        public @Nullable Track track() {
            return track;
        }
    }

    /** Told of each change as it is made. */
    public interface Listener {
        /** All that is held is about to be dropped, with no call to {@link #left}. */
        default void resetting() {}

        default void entered(Held entity) {}

        default void moved(Held entity) {}

        default void changed(Held entity, int groupMask) {}

        /** Called when the mirror has the frame's enters and updates, and still has the entities that leave. */
        default void event(Tick.Event event) {}

        /** An entity left, or another took its netId. */
        default void left(Held entity) {}
    }

    public CatalogMirror(Catalog catalog) {
        this.segmentHistory = Track.historyFor(catalog.tick().periodUs());
    }

    public void apply(Tick frame, Listener listener) {
        if (frame.has(Tick.RESET)) {
            listener.resetting();
            entities.clear();
            counts.clear();
            self = null;
        } else if (tick >= 0 && CodecMath.ticksBetween(tick, frame.tick()) <= 0) {
            anomalies++;
        }
        tick = frame.tick();
        List<Tick.Entities> blocks = frame.blocks(Tick.Entities.class);
        blocks.forEach(block -> enter(block, listener));
        blocks.forEach(block -> update(block, listener));
        frame.blocks(Tick.Self.class).forEach(this::control);
        frame.blocks(Tick.Aggregate.class).forEach(this::count);
        frame.blocks(Tick.Stats.class).forEach(stats -> metrics.putAll(stats.values()));
        frame.blocks(Tick.Events.class).forEach(block -> block.events().forEach(listener::event));
        blocks.forEach(block -> leave(block, listener));
    }

    private void enter(Tick.Entities block, Listener listener) {
        for (Tick.Enter enter : block.enters()) {
            if (enter.netId() == 0) {
                anomalies++;
                continue;
            }
            Held entity = new Held(block.archetype(), enter, segmentHistory);
            Held replaced = entities.put(enter.netId(), entity);
            if (replaced != null) {
                anomalies++;
                listener.left(replaced);
            }
            listener.entered(entity);
        }
    }

    private void update(Tick.Entities block, Listener listener) {
        for (Tick.Move move : block.moves()) {
            Held entity = expected(block, move.netId());
            if (entity == null) continue;
            requireNonNull(entity.track).add(move.segment());
            listener.moved(entity);
        }
        for (Tick.State state : block.states()) {
            Held entity = expected(block, state.netId());
            if (entity == null) continue;
            entity.values.putAll(state.values());
            listener.changed(entity, state.groupMask());
        }
    }

    private void leave(Tick.Entities block, Listener listener) {
        for (long netId : block.leaves()) {
            Held entity = expected(block, netId);
            if (entity == null) continue;
            entities.remove(netId);
            listener.left(entity);
        }
    }

    /** Returns the entity that a record names, or counts an anomaly if the block's archetype has none. */
    private @Nullable Held expected(Tick.Entities block, long netId) {
        Held entity = entities.get(netId);
        if (entity != null && entity.archetype.idx() == block.archetype().idx()) return entity;
        anomalies++;
        return null;
    }

    private void control(Tick.Self sent) {
        Map<String, Object> values = new LinkedHashMap<>();
        if (self != null && self.netId() == sent.netId() && Objects.equals(self.archetype(), sent.archetype())) {
            values.putAll(self.values());
        }
        values.putAll(sent.values());
        self = new Tick.Self(
                sent.archetype(), sent.netId(), sent.lastSeq(), sent.ownerMask(), Collections.unmodifiableMap(values));
    }

    private void count(Tick.Aggregate block) {
        Map<Integer, List<Long>> cells = counts.computeIfAbsent(block.grid().idx(), idx -> new TreeMap<>());
        if (block.reset()) cells.clear();
        block.counts().forEach((cell, sent) -> {
            if (sent.stream().allMatch(count -> count == 0)) cells.remove(cell);
            else cells.put(cell, sent);
        });
    }

    /** Returns the last frame's tick, or zero before any. */
    public long tick() {
        return Math.max(0, tick);
    }

    /** Returns a live view of the entities by netId, in its order. */
    public Map<Long, Held> entities() {
        return Collections.unmodifiableMap(entities);
    }

    /** Returns the last SELF, with the owner values of earlier ones too, or null if none has come since a RESET. */
    public Tick.@Nullable Self self() {
        return self;
    }

    /** Returns a grid's cells that aren't empty, each with one count for each of the grid's archetypes. */
    public Map<Integer, List<Long>> counts(Grid grid) {
        return Collections.unmodifiableMap(counts.getOrDefault(grid.idx(), Map.of()));
    }

    public Map<String, List<Double>> metrics() {
        return Collections.unmodifiableMap(metrics);
    }

    /** Returns how many records and ticks made no sense for what was held. A correct server causes none. */
    public long anomalies() {
        return anomalies;
    }
}
