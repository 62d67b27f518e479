package dev.tickwire.redis.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.Wire;
import java.util.List;
import java.util.stream.Stream;

/** The bots that play on one node all through a drill: one on each wire in a room, and the same at its public table. */
record Household(NodeProcess node, List<Bot> inRoom, List<Bot> atTable) {
    /** All come through the balancer. A room is made where its first client knocks, so another bot opens it for them. */
    static Household settleOn(NodeProcess node, String roomName, Crowd crowd, String balancerUrl) {
        Wish room = Wish.forRoom(roomName);
        Wish table = Wish.forInstance(node.name, node.journal.all().get(0).id());
        Bot opener = crowd.insist(node.url(), room).join();
        List<Bot> bots = Crowd.awaitAll(Stream.of(room, room.on(Wire.CATALOG), table, table.on(Wire.CATALOG))
                .map(wish -> crowd.settle(balancerUrl, wish))
                .toList());
        opener.leave();
        assertThat(bots).extracting(Bot::node).containsOnly(node.name);
        return new Household(node, bots.subList(0, 2), bots.subList(2, 4));
    }

    Wish room() {
        return inRoom.get(0).wish;
    }

    long roomId() {
        return inRoom.get(0).instanceId();
    }

    Wish table() {
        return Wish.forPool(node.name);
    }

    List<Bot> all() {
        return Stream.concat(inRoom.stream(), atTable.stream()).toList();
    }
}
