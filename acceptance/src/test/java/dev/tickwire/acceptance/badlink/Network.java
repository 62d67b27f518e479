package dev.tickwire.acceptance.badlink;

import dev.tickwire.Game;
import dev.tickwire.internal.server.VirtualServer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;

/** A game's server and the cables to it, in virtual time. */
final class Network {
    final Timeline time = new Timeline();
    final VirtualServer server;
    final SplittableRandom random;
    final int oneWayMs;
    final int jitterMs;
    /** Sees each new cable, with the number of its client. */
    BiConsumer<Integer, Cable> onDial = (client, cable) -> {};

    Network(Game game, int tickMs, int oneWayMs, int jitterMs, long seed) {
        this.oneWayMs = oneWayMs;
        this.jitterMs = jitterMs;
        server = new VirtualServer(game);
        random = new SplittableRandom(seed);
        time.every(tickMs, server::tick);
    }

    Cable dial(int client, long at, String target, List<String> subprotocols, Cable.Plug plug) {
        Cable cable = new Cable(this, plug);
        onDial.accept(client, cable);
        cable.dial(at, target, subprotocols);
        return cable;
    }
}
