package dev.tickwire.internal.client;

import dev.tickwire.client.Extras;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.GameView;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A view that may be kept. {@code entitiesByType} has a key for every type, and nothing changes it or its lists. */
record FrozenView(
        long tick,
        Fields instance,
        GameObject me,
        List<GameObject> players,
        Map<String, List<GameObject>> entitiesByType,
        @Nullable Extras catalogExtras)
        implements GameView {

    /** Sorts objects by type, keeping their order. The client's own player comes first among them. */
    static FrozenView of(
            long tick, Fields instance, List<? extends GameObject> objects, Outline outline, @Nullable Extras extras) {
        List<GameObject> players = new ArrayList<>();
        Map<String, List<GameObject>> entities = new LinkedHashMap<>();
        for (String type : outline.entityTypes()) entities.put(type, new ArrayList<>());
        for (GameObject object : objects)
            entities.getOrDefault(object.type(), players).add(object);
        entities.replaceAll((type, list) -> Collections.unmodifiableList(list));
        return new FrozenView(tick, instance, objects.get(0), Collections.unmodifiableList(players), entities, extras);
    }

    FrozenView withMeAmongNoPlayers() {
        return new FrozenView(tick, instance, me, players.subList(1, players.size()), entitiesByType, catalogExtras);
    }

    @Override
    public List<GameObject> entities(String type) {
        List<GameObject> entities = entitiesByType.get(type);
        if (entities != null) return entities;
        throw new IllegalArgumentException(
                "This game has no entity type %s. Its entity types are %s.".formatted(type, entitiesByType.keySet()));
    }

    @Override
    public Extras extras() {
        if (catalogExtras != null) return catalogExtras;
        throw new IllegalStateException("The packed wire has no extras. Call wire(Wire.CATALOG) on the builder.");
    }

    List<GameObject> objectsOf(String type) {
        return type.equals(Schema.PLAYER) ? players : entities(type);
    }
}
