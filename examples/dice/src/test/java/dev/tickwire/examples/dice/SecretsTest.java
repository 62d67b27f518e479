package dev.tickwire.examples.dice;

import static dev.tickwire.examples.dice.Party.chair;
import static dev.tickwire.examples.dice.Party.diceOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.Wire;
import dev.tickwire.testkit.TestClient;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SecretsTest {
    @ParameterizedTest
    @EnumSource(Wire.class)
    void adasDiceChangeNoByteThatOthersAreSentUntilTheReveal(Wire wire) {
        Run fives = new Run(wire, List.of(5, 5));
        Run mixed = new Run(wire, List.of(1, 6));

        assertThat(fives.party.ada.received()).isNotEqualTo(mixed.party.ada.received());
        assertThat(fives.sentToOthers()).isEqualTo(mixed.sentToOthers());

        fives.call();
        mixed.call();
        for (int i = 0; i < fives.others.size(); i++) {
            assertThat(diceOf(chair(fives.others.get(i), 0))).containsExactly(5, 5);
            assertThat(diceOf(chair(mixed.others.get(i), 0))).containsExactly(1, 6);
        }
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void theCupsAreDownAgainInTheNextRound(Wire wire) {
        Run run = new Run(wire, List.of(5, 5));
        run.call();
        run.party.server.advance(Table.REVEAL_LENGTH);

        assertThat(diceOf(run.party.ada.me())).contains(5);
        for (TestClient other : run.others) assertThat(diceOf(chair(other, 0))).isEmpty();
    }

    /** A round up to its call, with all that makes the server send Ada anew. A bot has the fourth chair. */
    private static final class Run {
        final Party party;
        final List<TestClient> others;

        Run(Wire wire, List<Integer> adasDice) {
            party = new Party(wire, 4, adasDice);
            TestClient early = party.watch("Sam");
            party.ada.send("start");
            bidUntilTheTurnOf(2);
            party.ada.reload();
            party.bob.reload();
            party.cy.drop();
            party.cy.resume();
            party.ada.send("say", new Table.Say("I have sixes"));
            others = List.of(party.bob, party.cy, early, party.watch("Tess"));
            bid();
            bidUntilTheTurnOf(0);
            bid();
        }

        void call() {
            assertThat(party.bob.send("challenge").ok()).isTrue();
        }

        List<List<String>> sentToOthers() {
            return others.stream().map(TestClient::received).toList();
        }

        private void bidUntilTheTurnOf(int chair) {
            while (party.table().getInt("turn") != chair) bid();
        }

        /** Makes the lowest bid there is, or waits for the bot's. */
        private void bid() {
            if (party.table().getInt("turn") == 3) {
                party.server.advance(Duration.ofSeconds(3));
                return;
            }
            Bid lowest = new Bid(1, 2);
            if (!party.table().isNull("bid")) {
                int count = party.table().getRecord("bid").getInt("count");
                int face = party.table().getRecord("bid").getInt("face");
                lowest = face < 6 ? new Bid(count, face + 1) : new Bid(count + 1, 2);
            }
            assertThat(party.onTurn().send("raise", lowest).ok()).isTrue();
        }
    }
}
