package dev.tickwire.internal.seating;

import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Occupancy;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** What anyone may know of a game's public instances. */
final class Listing {
    private Listing() {}

    static String json(List<Engine> engines, int maxSpectators, boolean toSpectate) {
        ArrayNode list = JsonMapper.shared().createArrayNode();
        for (Engine engine : engines) {
            String pool = engine.charter().pool();
            Occupancy.Count count = engine.occupancy().count();
            boolean hasRoom = toSpectate ? !count.hasEnded() && count.spectators() < maxSpectators : count.isOpen();
            if (pool == null || !hasRoom) continue;
            ObjectNode entry = list.addObject()
                    .put("id", engine.charter().id())
                    .put("players", count.players())
                    .put("seats", count.seats());
            if (maxSpectators > 0) entry.put("spectators", count.spectators());
            if (!pool.equals(Charter.ONLY_POOL)) entry.put("pool", pool);
            String metadata = engine.metadata();
            if (metadata != null) entry.putRawValue("metadata", new RawValue(metadata));
        }
        return list.toString();
    }
}
