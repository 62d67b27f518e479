package dev.tickwire.acceptance.badlink;

import dev.tickwire.Game;
import dev.tickwire.internal.testkit.Timeline;
import dev.tickwire.internal.testkit.VirtualServer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** A game's server and the cables to it, in virtual time. */
final class Network {
    final Timeline time;
    final VirtualServer server;
    final SplittableRandom random;
    final int oneWayMs;
    final int jitterMs;
    /** Sees each new cable, with the number of its client. */
    BiConsumer<Integer, Cable> onDial = (client, cable) -> {};

    Network(Game game, int oneWayMs, int jitterMs, long seed) {
        this.oneWayMs = oneWayMs;
        this.jitterMs = jitterMs;
        random = new SplittableRandom(seed);
        server = new VirtualServer(game, random, Integer.MAX_VALUE);
        time = server.time;
    }

    void at(long millis, Runnable action) {
        time.atNanos(TimeUnit.MILLISECONDS.toNanos(millis), action);
    }

    void runUntil(long millis) {
        server.runUntilNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    Cable dial(int client, long at, String query, List<String> subprotocols, Cable.Plug plug) {
        Cable cable = new Cable(this, plug);
        onDial.accept(client, cable);
        cable.dial(at, query, subprotocols);
        return cable;
    }
}
