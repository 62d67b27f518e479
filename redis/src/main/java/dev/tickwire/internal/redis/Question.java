package dev.tickwire.internal.redis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** What seat.lua is asked about one join. Its facts are named by their {@linkplain FactKeys keys}. */
final class Question {
    private final Map<String, Object> arguments = new HashMap<>();
    private final List<String> claims = new ArrayList<>();
    private final List<String> atStake = new ArrayList<>();

    /** @param mayMove whether the client may be sent to a node that has nothing of its own */
    Question(FactKeys keys, boolean isPacked, boolean mayMove) {
        arguments.putAll(Map.of(
                "game", keys.game, "schema", keys.schema, "isPacked", isPacked, "mayMove", mayMove, "claims", claims));
    }

    void withSecret(String key) {
        arguments.put("secret", key);
        claims.add(key);
        atStake.add(key);
    }

    /** @param makes whether it is to be claimed if no node has it */
    void forRoom(String key, boolean makes) {
        arguments.putAll(Map.of("room", key, "makes", makes));
        atStake.add(key);
    }

    void forSlot(int slot) {
        arguments.put("slot", slot);
    }

    void toWatch(String key) {
        arguments.put("watch", key);
    }

    /** @param makes whether an instance of this many seats may be made for it */
    void forPool(String key, String client, boolean makes, int seats) {
        String quest = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        arguments.putAll(Map.of("pool", key, "client", client, "quest", quest, "makes", makes, "seats", seats));
        arguments.put("ties", List.of());
    }

    /** Has the seats that an identity has come before the pool's. */
    void asIdentity(String reservation, String privateTie, String poolTie, boolean tiesSeats) {
        arguments.putAll(Map.of("reservation", reservation, "ties", List.of(privateTie, poolTie)));
        if (!tiesSeats) return;
        arguments.put("tie", poolTie);
        atStake.add(poolTie);
    }

    /** Returns the keys that the script may claim. */
    List<String> atStake() {
        return atStake;
    }

    Map<String, Object> arguments(Status status) {
        arguments.put("status", status);
        return arguments;
    }
}
