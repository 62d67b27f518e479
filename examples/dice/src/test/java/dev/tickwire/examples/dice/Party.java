package dev.tickwire.examples.dice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.Fields;
import dev.tickwire.client.Wire;
import dev.tickwire.testkit.TestClient;
import dev.tickwire.testkit.TestServer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** Ada, Bob and Cy at a private table, which Ada hosts. */
final class Party {
    static final Duration TURN = Duration.ofSeconds(30);

    final TestServer server;
    final TestClient ada;
    final TestClient bob;
    final TestClient cy;
    final String code;

    /** Each has two dice, and rolls the same in every round: there are three 2s, and one 6, with the wild one. */
    Party() {
        this(Wire.PACKED, 3, List.of(5, 5));
    }

    Party(Wire wire, int seats, List<Integer> adasDice) {
        List<List<Integer>> hands = List.of(adasDice, List.of(1, 2), List.of(2, 3), List.of(3, 4));
        Shaker loaded = (gambler, random) -> hands.get(gambler.chair).subList(0, gambler.diceLeft);
        server = TestServer.builder(Table.game(loaded)).wire(wire).start();
        ada = server.client().createRoom().join(new Table.Join("Ada", new Rules(seats, 2, (int) TURN.toSeconds())));
        code = table().getString("code");
        bob = server.client().room(code).join(guest("Bob"));
        cy = server.client().room(code).join(guest("Cy"));
    }

    static Table.Join guest(String name) {
        return new Table.Join(name, null);
    }

    TestClient watch(String name) {
        return server.client().room(code).spectate().join(guest(name));
    }

    /** Starts a game, and plays the lowest of bids until it is a player's turn. */
    void startAndPlayUntil(TestClient player) {
        assertThat(ada.send("start").ok()).isTrue();
        for (int face = 2; onTurn() != player; face++) {
            assertThat(onTurn().send("raise", new Bid(1, face)).ok()).isTrue();
        }
    }

    TestClient onTurn() {
        return List.of(ada, bob, cy).get(table().getInt("turn"));
    }

    /** The table, as its host sees it. */
    Fields table() {
        return ada.latest().instance();
    }

    static Table.Phase phaseOf(TestClient client) {
        return client.latest().instance().getEnum("phase", Table.Phase.class);
    }

    static Fields chair(TestClient viewer, int chair) {
        return viewer.latest().players().stream()
                .filter(player -> player.getInt("chair") == chair)
                .findFirst()
                .orElseThrow();
    }

    static List<Integer> diceOf(Fields player) {
        return player.getList("dice", Integer.class);
    }

    static List<String> chatOf(TestClient client) {
        return client.latest().entities("Remark").stream()
                .sorted(Comparator.comparing(remark -> remark.getInt("number")))
                .map(remark ->
                        (remark.isNull("author") ? "" : remark.getString("author") + ": ") + remark.getString("text"))
                .toList();
    }
}
