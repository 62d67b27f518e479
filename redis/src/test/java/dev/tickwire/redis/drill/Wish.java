package dev.tickwire.redis.drill;

import dev.tickwire.client.Client;
import dev.tickwire.client.Wire;
import java.time.Duration;

/**
 * Where a bot asks to play, and what it speaks.
 *
 * @param room empty for a public instance
 * @param instance zero for any
 */
record Wish(Match.Kind kind, String pool, String room, long instance, Wire wire, Version version) {
    static Wish forPool(String pool) {
        return forInstance(pool, 0);
    }

    static Wish forInstance(String pool, long id) {
        return new Wish(Match.Kind.TABLE, pool, "", id, Wire.PACKED, Version.OLD);
    }

    static Wish forRoom(String room) {
        return forRoom(Match.Kind.TABLE, room);
    }

    static Wish forRoom(Match.Kind kind, String room) {
        return new Wish(kind, "", room, 0, Wire.PACKED, Version.OLD);
    }

    Wish on(Wire wire) {
        return new Wish(kind, pool, room, instance, wire, version);
    }

    Wish builtFor(Version version) {
        return new Wish(kind, pool, room, instance, wire, version);
    }

    Client clientAt(String url, Fleet fleet) {
        // A bot that gave up on a paused node would be told by another that its seat is gone, which is no drill's
        // subject.
        Client.Builder builder =
                Client.builder(url + "/" + kind.path).wire(wire).silence(Duration.ofMinutes(1));
        if (wire == Wire.PACKED) builder.schema(fleet.schema(kind, version));
        if (!room.isEmpty()) builder.room(room);
        if (instance != 0) builder.instance(instance);
        return builder.build();
    }
}
