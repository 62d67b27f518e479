package dev.tickwire.examples.dice;

import static dev.tickwire.examples.dice.Party.chair;
import static dev.tickwire.examples.dice.Party.chatOf;
import static dev.tickwire.examples.dice.Party.diceOf;
import static dev.tickwire.examples.dice.Party.guest;
import static dev.tickwire.examples.dice.Party.phaseOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.testkit.Listing;
import dev.tickwire.testkit.TestClient;
import dev.tickwire.testkit.TestServer;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SeatsTest {
    private final Party party = new Party();
    private final TestServer server = party.server;
    private final TestClient ada = party.ada;
    private final TestClient bob = party.bob;

    @Test
    void aPrivateTableIsUnlistedHasItsHostsSeatsAndWaitsForItsHost() {
        assertThatThrownBy(() -> server.client().room(party.code).join(guest("Dee")))
                .hasMessageContaining("1013");
        assertThat(server.listingToSpectate()).isEmpty();
        assertThat(bob.send("start").reason()).isEqualTo("Only the host can start the game");
        server.advance(Duration.ofMinutes(1));
        assertThat(phaseOf(bob)).isEqualTo(Table.Phase.WAITING);

        ada.leave();
        assertThat(party.cy.send("start").ok()).isFalse();
        bob.drop();
        assertThat(party.cy.send("start").ok()).isTrue();
        assertThat(party.cy.send("start").reason()).isEqualTo("The game has begun");
    }

    @Test
    void aHostCanHaveMoreSeatsThanAPublicTable() {
        TestClient host = server.client().createRoom().join(new Table.Join("Dee", new Rules(6, 5, 10)));
        String code = host.latest().instance().getString("code");
        for (int i = 0; i < 5; i++) server.client().room(code).join(guest(" \t"));

        assertThat(chair(host, 5).getString("name")).isEqualTo("Guest 5");
    }

    @Test
    void aPublicTableIsListedUntilItStartsByItselfWithBots() {
        TestServer fair = TestServer.of(Table.game());
        TestClient dee = fair.join(guest("Dee"));
        assertThat(fair.listing().get(0).metadata(Table.Sign.class)).contains(new Table.Sign("Dee", 0));

        fair.advance(Table.PUBLIC_WAIT);

        assertThat(dee.latest().players())
                .filteredOn(player -> player.getBoolean("bot"))
                .hasSize(3);
        assertThat(fair.listing()).isEmpty();
        assertThat(fair.listingToSpectate().get(0).metadata(Table.Sign.class)).contains(new Table.Sign("Dee", 1));
        assertThat(fair.join(guest("Eve")).instanceId()).isNotEqualTo(dee.instanceId());

        fair.advanceUntil(() -> phaseOf(dee) == Table.Phase.WAITING, Duration.ofHours(1));
        assertThat(dee.latest().players()).hasSize(1);
        assertThat(fair.listing()).extracting(Listing::id).contains(dee.instanceId());
    }

    @Test
    void aReloadKeepsTheHostsSeatDiceAndTurn() {
        party.startAndPlayUntil(ada);
        ada.drop();
        assertThat(chair(bob, 0).getBoolean("away")).isTrue();

        ada.reload();

        assertThat(chair(bob, 0).getBoolean("away")).isFalse();
        assertThat(diceOf(ada.me())).containsExactly(5, 5);
        assertThat(ada.send("raise", new Bid(2, 5)).ok()).isTrue();
    }

    @Test
    void aBotPlaysOnWithTheDiceOfOneWhoLeaves() {
        party.startAndPlayUntil(ada);
        ada.send("raise", new Bid(6, 6));

        bob.leave();
        server.advance(Duration.ofSeconds(3));

        assertThat(chatOf(ada)).endsWith("Bob leaves, and Cutlass takes over.");
        assertThat(party.table().getRecord("showdown").getInt("caller")).isEqualTo(1);
        assertThat(diceOf(chair(ada, 1))).containsExactly(1, 2);
        assertThatThrownBy(() -> server.client().room(party.code).join(guest("Dee")))
                .hasMessageContaining("1013");
    }

    @Test
    void someoneWhoComesOnTheTickThatAGameStartsGetsAnotherTable() {
        TestServer house = TestServer.of(Table.game());
        TestClient dee = house.join(guest("Dee"));
        var start = dee.startSending("start");
        TestClient eve = house.client().startJoining(guest("Eve"));
        house.advance(Duration.ofSeconds(1));

        assertThat(start.getNow(null).ok()).isTrue();
        assertThat(eve.instanceId()).isNotEqualTo(dee.instanceId());
        assertThat(eve.latest().players()).hasSize(1);
    }

    @Test
    void aSpectatorTalksButDoesNotPlayAndLeavesNoChair() {
        party.startAndPlayUntil(ada);
        TestClient sam = party.watch("Sam");
        assertThat(party.table().getInt("spectators")).isEqualTo(1);

        assertThat(sam.send("raise", new Bid(2, 2)).ok()).isFalse();
        sam.send("say", new Table.Say("Hello"));
        sam.leave();

        assertThat(chatOf(ada)).endsWith("Sam: Hello");
        assertThat(party.table().getInt("spectators")).isZero();
        assertThat(ada.latest().players()).hasSize(3);
    }

    @Test
    void chatIsTidiedAndItsLatestLinesOutlastAReload() {
        assertThat(bob.send("say", new Table.Say(" \n ")).reason()).isEqualTo("There is nothing to say");
        for (int i = 1; i <= 50; i++) {
            bob.send("say", new Table.Say(" line\n\n" + i));
            server.advance(Duration.ofSeconds(1));
        }

        ada.reload();

        assertThat(chatOf(ada)).hasSize(Chat.HISTORY).startsWith("Bob: line 11").endsWith("Bob: line 50");
    }
}
