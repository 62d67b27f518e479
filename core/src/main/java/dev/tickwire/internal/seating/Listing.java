package dev.tickwire.internal.seating;

import dev.tickwire.internal.engine.Charter;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Occupancy;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** What anyone may know of a public instance that has room for a player, a spectator or both. */
public record Listing(boolean toPlay, boolean toWatch, String json) {
    /** Returns null for an instance that is in no listing. */
    public static @Nullable Listing of(Engine engine, Occupancy.Count count, int maxSpectators) {
        String pool = engine.charter().pool();
        boolean toWatch = !count.hasEnded() && count.spectators() < maxSpectators;
        if (pool == null || !(count.isOpen() || toWatch)) return null;
        ObjectNode entry = JsonMapper.shared()
                .createObjectNode()
                .put("id", engine.charter().id())
                .put("players", count.players())
                .put("seats", count.seats());
        if (maxSpectators > 0) entry.put("spectators", count.spectators());
        if (!pool.equals(Charter.ONLY_POOL)) entry.put("pool", pool);
        String metadata = engine.metadata();
        if (metadata != null) entry.putRawValue("metadata", new RawValue(metadata));
        return new Listing(count.isOpen(), toWatch, entry.toString());
    }

    public static String jsonArray(Stream<Listing> all, boolean toSpectate) {
        return all.filter(each -> toSpectate ? each.toWatch : each.toPlay)
                .map(Listing::json)
                .collect(Collectors.joining(",", "[", "]"));
    }
}
