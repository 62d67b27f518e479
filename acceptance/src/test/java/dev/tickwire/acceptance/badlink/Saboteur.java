package dev.tickwire.acceptance.badlink;

import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.wire.CloseCode;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Cuts each cable, at a random point and in a random way, until it has made enough cuts. */
final class Saboteur {
    /** A first connect gives up after a few failures, and a seat after its grace. */
    private static final int MAX_EARLY_CUTS_ON_END = 2;

    enum Way {
        /** Both ends learn of it. */
        RESET,
        /** The client learns of it, and the server's socket still looks alive. */
        HALF_OPEN,
        /** Neither does. */
        BLACK_HOLE,
        /** Commands still arrive, and their acks don't. */
        DEAF,
        /** The client gives up on it, and what it had sent arrives after its next connection's hello. */
        STRAGGLER
    }

    final Map<Way, Integer> ways = new EnumMap<>(Way.class);
    int cuts;
    int cutsInHandshake;
    int cutsAfterOver256;
    private final Network network;
    private final int wantedCuts;
    private final Map<Integer, Integer> earlyOnEnd = new HashMap<>();

    Saboteur(Network network, int wantedCuts) {
        this.network = network;
        this.wantedCuts = wantedCuts;
        network.onDial = this::layFuse;
    }

    boolean isDone() {
        return cuts >= wantedCuts;
    }

    /** The first five arrivals take in the upgrade, its answer, the hello, the welcome and the first state. */
    private void layFuse(int client, Cable cable) {
        if (isDone()) return;
        boolean isEarly = earlyOnEnd.getOrDefault(client, 0) < MAX_EARLY_CUTS_ON_END && network.random.nextInt(3) == 0;
        earlyOnEnd.put(client, isEarly ? earlyOnEnd.getOrDefault(client, 0) + 1 : 0);
        int[] arrivalsLeft = {
            isEarly ? network.random.nextInt(5) : 8 + network.random.nextInt(network.random.nextBoolean() ? 60 : 600)
        };
        cable.beforeEachArrival = () -> {
            if (arrivalsLeft[0]-- != 0 || isDone()) return;
            if (isEarly) cutsInHandshake++;
            if (cable.messagesReceived > 256) cutsAfterOver256++;
            cut(cable, Way.values()[network.random.nextInt(Way.values().length)]);
        };
    }

    private void cut(Cable cable, Way way) {
        cuts++;
        ways.merge(way, 1, Integer::sum);
        cable.down.isBroken = true;
        cable.up.isBroken = way != Way.DEAF && way != Way.STRAGGLER;
        if (way == Way.STRAGGLER) cable.up.stalledUntil = network.time.millis() + network.random.nextInt(300, 1500);
        if (way == Way.RESET) cable.serverEnd.end(Parting.LINK_LOST);
        if (way != Way.BLACK_HOLE && way != Way.DEAF) cable.plug.end(CloseCode.LINK_LOST, "cut");
    }
}
