package dev.tickwire.internal.client;

import dev.tickwire.client.GameObject;
import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one update said, in terms that no wire shapes.
 *
 * @param ack how many commands the server has consumed, mod 256
 * @param refusals of the commands that this ack passes, by their numbers from zero, mod 256
 */
record Update(
        View view,
        int ack,
        Map<Integer, Outcome> refusals,
        List<GameObject> gone,
        List<GameObject> appeared,
        List<GameObject> events,
        List<Tick.Ext> bytes)
        implements Protocol.News {

    /** Returns the reasons that the library's own events give for refusals, by the wire's numbers for the commands. */
    static Map<Integer, String> reasonsIn(List<GameObject> events) {
        Map<Integer, String> reasons = new HashMap<>();
        for (GameObject event : events) {
            if (event.type().equals(Schema.REFUSED)
                    && event.names().containsAll(List.of("command", "reason"))
                    && event.get("command") instanceof Integer command) {
                reasons.put(command, event.get("reason").toString());
            }
        }
        return reasons;
    }
}
