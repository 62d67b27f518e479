package dev.tickwire.examples.dice;

import static dev.tickwire.examples.dice.Party.chair;
import static dev.tickwire.examples.dice.Party.diceOf;
import static dev.tickwire.examples.dice.Party.phaseOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.Fields;
import dev.tickwire.client.Outcome;
import dev.tickwire.testkit.TestClient;
import dev.tickwire.testkit.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RulesTest {
    private final Party party = new Party();
    private final TestServer server = party.server;
    private final TestClient ada = party.ada;
    private final TestClient bob = party.bob;
    private final TestClient cy = party.cy;

    @Test
    void aMoveOutOfTurnIsRefusedAndChangesNothing() {
        assertThat(ada.send("raise", new Bid(1, 2)).reason()).isEqualTo("It is not your turn");
        party.startAndPlayUntil(ada);
        ada.send("raise", new Bid(2, 2));

        assertThat(cy.send("raise", new Bid(3, 2)).reason()).isEqualTo("It is not your turn");
        assertThat(ada.send("challenge").reason()).isEqualTo("It is not your turn");
        assertThat(party.onTurn()).isSameAs(bob);
        assertThat(party.table().getRecord("bid").getInt("count")).isEqualTo(2);
    }

    @Test
    void aBidMustRiseAndFitTheDiceInPlay() {
        ada.send("start");
        assertThat(party.onTurn().send("challenge").reason()).isEqualTo("There is no bid to call");
        party.onTurn().send("raise", new Bid(2, 4));

        for (Bid low : List.of(new Bid(2, 4), new Bid(2, 3), new Bid(1, 6))) {
            assertThat(party.onTurn().send("raise", low).reason()).startsWith("Bid more dice");
        }
        assertThat(party.onTurn().send("raise", new Bid(7, 2)).reason()).isEqualTo("There aren't that many dice");
        for (Bid high : List.of(new Bid(2, 5), new Bid(3, 2), new Bid(6, 6))) {
            assertThat(party.onTurn().send("raise", high).ok()).isTrue();
        }
    }

    @Test
    void aTrueBidCostsItsCallerADieAndOnesAreWild() {
        party.startAndPlayUntil(ada);
        ada.send("raise", new Bid(3, 2));
        bob.send("challenge");
        assertThat(party.table().getRecord("showdown").getInt("found")).isEqualTo(3);

        server.advance(Table.REVEAL_LENGTH);

        assertThat(diceLeft()).containsExactly(2, 1, 2);
        assertThat(party.onTurn()).isSameAs(bob);
        assertThat(party.table().isNull("bid")).isTrue();
    }

    @Test
    void aLieCostsItsBidderADieAndTheRevealEndsOnceAllAreReady() {
        party.startAndPlayUntil(ada);
        ada.send("raise", new Bid(4, 2));
        bob.send("challenge");

        ada.send("ready");
        bob.send("ready");
        assertThat(phaseOf(ada)).isEqualTo(Table.Phase.REVEAL);
        cy.send("ready");

        assertThat(phaseOf(ada)).isEqualTo(Table.Phase.BIDDING);
        assertThat(diceLeft()).containsExactly(1, 2, 2);
    }

    @Test
    void aMoveIsMadeForAPlayerOnTheTickThatItWasToldOf() {
        party.startAndPlayUntil(ada);
        ada.send("raise", new Bid(6, 6));
        int endsAt = bob.latest().instance().getInt("endsAt");
        Duration asked = server.elapsed();

        server.advanceUntil(() -> phaseOf(bob) == Table.Phase.REVEAL, Party.TURN);

        assertThat(server.elapsed().minus(asked)).isEqualTo(Party.TURN);
        assertThat(bob.latest().tick()).isEqualTo(endsAt);
        assertThat(bob.events(Table.TimedOut.class)).hasSize(1);
        assertThat(cy.events(Table.TimedOut.class)).isEmpty();
    }

    @Test
    void theLastWithDiceWinsAndTheTablePlaysAgain() {
        party.startAndPlayUntil(ada);
        // Each loser opens the next round with another lie, and the turn passes over whoever is out.
        for (TestClient liar : List.of(ada, ada, bob, bob)) {
            assertThat(liar.send("raise", new Bid(3, 6)).ok()).isTrue();
            party.onTurn().send("challenge");
            server.advance(Table.REVEAL_LENGTH);
        }
        assertThat(party.table().getString("winner")).isEqualTo("Cy");
        assertThat(cy.me().getInt("wins")).isEqualTo(1);
        assertThat(diceOf(cy.me())).isEmpty();

        assertThat(ada.send("start").ok()).isTrue();
        assertThat(party.table().isNull("winner")).isTrue();
        assertThat(diceLeft()).containsExactly(2, 2, 2);
    }

    @Test
    void anHourWithBotsIsOneSoundGameAfterAnother() {
        TestServer fair = TestServer.of(Table.game());
        TestClient dee = fair.join(Party.guest("Dee"));
        List<String> winners = new ArrayList<>();
        Table.Phase before = Table.Phase.WAITING;

        while (fair.elapsed().toHours() < 1) {
            fair.advance(Duration.ofSeconds(1));
            Fields table = dee.latest().instance();
            if (phaseOf(dee) != Table.Phase.WAITING) {
                int dice = dee.latest().players().stream()
                        .mapToInt(player -> player.getInt("diceLeft"))
                        .sum();
                assertThat(dice).isEqualTo(21 - table.getInt("round"));
                assertThat(chair(dee, table.getInt("turn")).getInt("diceLeft")).isPositive();
                if (phaseOf(dee) == Table.Phase.BIDDING && table.getInt("turn") == 0) {
                    Outcome move = table.isNull("bid") ? dee.send("raise", new Bid(1, 2)) : dee.send("challenge");
                    assertThat(move.ok()).isTrue();
                }
            } else if (before != Table.Phase.WAITING) {
                winners.add(table.getString("winner"));
            }
            before = phaseOf(dee);
        }

        assertThat(winners).hasSizeGreaterThan(5).doesNotContainNull();
    }

    private List<Integer> diceLeft() {
        return IntStream.range(0, 3)
                .mapToObj(i -> chair(ada, i).getInt("diceLeft"))
                .toList();
    }
}
