package dev.tickwire.internal.client;

import dev.tickwire.client.GameObject;
import dev.tickwire.client.Outcome;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.List;
import java.util.Map;

/**
 * What one update said, in terms that no wire shapes.
 *
 * @param ack how many commands the server has consumed, mod 256
 * @param refusals of the commands that this ack passes, by their numbers from zero, mod 256
 */
record Update(
        FrozenView view,
        int ack,
        Map<Integer, Outcome> refusals,
        List<GameObject> gone,
        List<GameObject> appeared,
        List<GameObject> events,
        List<Tick.Ext> bytes)
        implements Protocol.News {

    /** Returns this as a spectator has it, whose own player is not in the world and so never appears. */
    Update forSpectator() {
        List<GameObject> others = appeared.stream()
                .filter(object -> object.key() != view.me().key())
                .toList();
        return new Update(view.withMeAmongNoPlayers(), ack, refusals, gone, others, events, bytes);
    }
}
