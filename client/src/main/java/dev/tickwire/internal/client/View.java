package dev.tickwire.internal.client;

import dev.tickwire.client.Fields;
import dev.tickwire.client.GameObject;
import dev.tickwire.client.Snapshot;
import dev.tickwire.internal.wire.Schema;
import java.util.List;
import java.util.Map;

/** A snapshot. {@code entitiesByType} has a key for every type, and nothing changes it or its lists. */
record View(long tick, Fields instance, List<GameObject> players, Map<String, List<GameObject>> entitiesByType)
        implements Snapshot {

    @Override
    public GameObject me() {
        return players.get(0);
    }

    @Override
    public List<GameObject> entities(String type) {
        List<GameObject> entities = entitiesByType.get(type);
        if (entities != null) return entities;
        throw new IllegalArgumentException(
                "This game has no entity type %s. Its entity types are %s.".formatted(type, entitiesByType.keySet()));
    }

    List<GameObject> objectsOf(String type) {
        return type.equals(Schema.PLAYER) ? players : entities(type);
    }
}
