package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a session needs to know of its game, whether a schema or a catalog told it.
 *
 * @param timedCommands those that say what time their sender was looking at
 */
public record Outline(int tickRate, List<String> entityTypes, List<String> eventTypes, List<String> timedCommands) {
    public Outline {
        eventTypes = eventTypes.stream()
                .filter(type -> !LibraryEvents.isHidden(type))
                .toList();
    }

    static boolean isTimed(List<String> paramNames) {
        return paramNames.contains(Schema.RENDER_TICK) && paramNames.contains(Schema.RENDER_PART);
    }

    /** Adds the time to a command that takes one. A caller that draws another time than the newest may give its own. */
    Map<String, ?> withRenderTime(String command, Map<String, ?> params, long tick) {
        if (!timedCommands.contains(command)) return params;
        Map<String, Object> all = new HashMap<>(params);
        all.putIfAbsent(Schema.RENDER_TICK, (int) tick);
        all.putIfAbsent(Schema.RENDER_PART, 0);
        return all;
    }
}
