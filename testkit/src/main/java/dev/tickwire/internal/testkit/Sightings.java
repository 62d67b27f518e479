package dev.tickwire.internal.testkit;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Entity;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Wire;
import dev.tickwire.internal.engine.Insight;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the objects that a client has decoded with the game's own. Most have no id on the packed wire, so this goes by the
 * order in which those of one type appear.
 */
final class Sightings {
    private final Wire wire;
    private final List<String> entityTypes;
    private Map<Long, Entity> byKey = new HashMap<>();

    /** Of all that the client has ever seen. An id's reuse starts a new map, so that an old event keeps its meaning. */
    private Map<Integer, Entity> byReference = new HashMap<>();

    Sightings(Wire wire, List<String> entityTypes) {
        this.wire = wire;
        this.entityTypes = entityTypes;
    }

    /** Takes an update in which something appeared, and what the server held for this client when it wrote that. */
    void note(GameView view, List<Insight.Held> held) {
        Map<Long, Entity> before = byKey;
        byKey = new HashMap<>();
        IdentityHashMap<Entity, Long> paired = new IdentityHashMap<>();
        Map<String, Queue<GameObject>> newcomers = new HashMap<>();
        objects(view).forEach(object -> {
            Entity known = object.key() == view.me().key() ? held.get(0).entity() : before.get(object.key());
            if (known != null) paired.put(known, object.key());
            else
                newcomers
                        .computeIfAbsent(object.type(), type -> new ArrayDeque<>())
                        .add(object);
        });
        for (Insight.Held each : inOrderOfAppearance(held)) {
            Long key = paired.get(each.entity());
            if (key == null)
                key = requireNonNull(newcomers.get(each.type())).remove().key();
            byKey.put(key, each.entity());
            remember(each);
        }
    }

    Optional<GameObject> find(GameView view, Entity entity) {
        return objects(view)
                .filter(object -> isSame(byKey.get(object.key()), entity))
                .findAny();
    }

    Map<Integer, Entity> byReference() {
        return byReference;
    }

    private List<Insight.Held> inOrderOfAppearance(List<Insight.Held> held) {
        if (wire == Wire.PACKED) return held;
        return held.stream()
                .sorted(Comparator.comparingInt(Insight.Held::reference))
                .toList();
    }

    private void remember(Insight.Held held) {
        if (held.reference() == 0) return;
        Entity earlier = byReference.get(held.reference());
        if (earlier != null && !isSame(earlier, held.entity())) byReference = new HashMap<>(byReference);
        byReference.put(held.reference(), held.entity());
    }

    private Stream<GameObject> objects(GameView view) {
        Stream<GameObject> players = Stream.concat(Stream.of(view.me()), view.players().stream());
        return Stream.concat(players.distinct(), entityTypes.stream().flatMap(type -> view.entities(type).stream()));
    }

    @SuppressWarnings("ReferenceEquality") // A game's entities may be equal and yet be two.
    private static boolean isSame(@Nullable Entity one, Entity other) {
        return one == other;
    }
}
