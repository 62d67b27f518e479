package dev.tickwire.acceptance.crosslanguage;

import dev.tickwire.Entity;
import dev.tickwire.acceptance.Expected;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Learns an instance's netIds from what its catalog clients are sent. The first number that stands for an object is taken
 * as its own, unless it is another's, and from then on every session must have that one.
 */
final class NetIdLedger {
    private static final double REST_SECONDS = 12;

    /** A command may wait out a stall of 9 s, and its ids must not have passed to other objects by then. */
    private static final double NAMEABLE_SECONDS = 2;

    private final Stage stage;
    private final Coverage coverage;
    private final IdentityHashMap<Object, Double> netIds = new IdentityHashMap<>();
    private final Map<Double, Object> holders = new HashMap<>();

    NetIdLedger(Stage stage, Coverage coverage) {
        this.stage = stage;
        this.coverage = coverage;
    }

    Expected expect(Object object) {
        return new Expected() {
            @Override
            public boolean admits(Object actual) {
                // Only an event names the dead, and one that no frame has shown has no netId.
                if (actual.equals(0.0)) return object instanceof Entity named && !stage.isAlive(named);
                return actual instanceof Double netId
                        && (netIds.containsKey(object) ? netIds.get(object).equals(netId) : learn(object, netId));
            }

            @Override
            public String toString() {
                return netIds.containsKey(object) ? "the netId " + netIds.get(object) : "a netId that is free";
            }
        };
    }

    /** Returns -1 for an object that no client has been told of. */
    double learnt(Entity object) {
        return netIds.getOrDefault(object, -1.0);
    }

    /** An instance that has no catalog client left may number its objects afresh. */
    void forget() {
        netIds.clear();
        holders.clear();
    }

    boolean canName(Entity object) {
        return netIds.containsKey(object) && stage.secondsDead(object) < NAMEABLE_SECONDS;
    }

    private boolean learn(Object object, Double netId) {
        Object before = holders.get(netId);
        if (before != null && stage.secondsDead(before) < REST_SECONDS) return false;
        if (before != null) coverage.saw(Coverage.Case.NET_ID_USED_AGAIN);
        holders.put(netId, object);
        netIds.put(object, netId);
        return true;
    }
}
