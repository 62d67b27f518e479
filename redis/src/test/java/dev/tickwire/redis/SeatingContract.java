package dev.tickwire.redis;

import static dev.tickwire.redis.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Game;
import dev.tickwire.Setup;
import dev.tickwire.client.Client;
import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What seating promises, whether one server keeps the directory or three share it. Each step knocks on another node. */
abstract class SeatingContract extends Site {
    abstract void open(UnaryOperator<Game.Builder<Hall.Join>> rules);

    @ParameterizedTest
    @EnumSource
    void anOpenInstanceIsFilledBeforeAnotherIsMade(Wire wire) {
        open(game -> game);
        List<Long> ids = IntStream.range(0, 10)
                .mapToObj(turn -> join(node(turn).client().wire(wire)).instanceId())
                .toList();

        assertThat(ids.subList(0, 4)).containsOnly(ids.get(0));
        assertThat(ids.subList(4, 8)).containsOnly(ids.get(4));
        assertThat(ids.subList(8, 10)).containsOnly(ids.get(8));
        assertThat(Set.copyOf(ids)).hasSize(3);
    }

    @Test
    void aRushIsAllSeatedInNoMoreInstancesThanItNeeds() {
        open(game -> game);
        assertThat(playersByInstance(rush(120, client -> client)).values())
                .hasSize(30)
                .containsOnly(4L);
    }

    @Test
    void aFreedSeatInAnOlderInstanceIsTakenFirst() {
        open(game -> game);
        List<Client> first = IntStream.range(0, 5)
                .mapToObj(turn -> join(node(turn).client()))
                .toList();
        long older = first.get(0).instanceId();
        first.get(0).close();
        eventually(() ->
                assertThat(node(2).listed()).containsExactly(older, first.get(4).instanceId()));

        assertThat(join(ownerOf(first.get(4)).client()).instanceId()).isEqualTo(older);
    }

    @Test
    void poolsAreKeptApart() {
        open(game -> game.poolBy(arrival -> arrival.fields().mode()));
        long duel = join(node(0).client(), "duel").instanceId();
        long brawl = join(node(1).client(), "brawl ⚔").instanceId();

        assertThat(brawl).isNotEqualTo(duel);
        assertThat(join(node(2).client(), "duel").instanceId()).isEqualTo(duel);
        assertThat(join(node(0).client(), "brawl ⚔").instanceId()).isEqualTo(brawl);
        assertThat(refusalOf(node(1).client().instance(duel))).isEqualTo(4003);
    }

    @Test
    void aRushForOneRoomFillsItAndMakesNoOther() {
        open(game -> game.seats(50).roomsOnDemand());
        List<Client> clients = rush(80, client -> client.room("den"));

        assertThat(playersByInstance(clients).values()).containsExactly(50L);
        assertThat(clients.stream().filter(client -> client.status() != Status.CONNECTED))
                .allMatch(client -> client.closed().join().reason().equals("all 50 seats are taken"));
    }

    @Test
    void aRoomsNameIsFreeOnceItHasEnded() {
        open(Game.Builder::roomsOnDemand);
        Client first = join(node(0).client().room("Café"));
        Client second = join(node(1).client().room(" CAFÉ"));
        assertThat(second.instanceId()).isEqualTo(first.instanceId());
        first.close();
        second.close();
        eventually(() -> assertThat(endings).hasSize(1));

        eventually(() -> node(2).create(Setup.room("café")));
    }

    @Test
    void aRoomWhoseFounderIsRefusedLeavesNoClaim() {
        open(Game.Builder::roomsOnDemand);
        assertThatThrownBy(() -> join(node(0).client().room("den"), "rude")).hasMessageContaining("not here");

        eventually(() -> node(1).create(Setup.room("den")));
    }

    @ParameterizedTest
    @EnumSource
    void anInviteCodeWorksAnywhereAndAWrongOneNowhere(Wire wire) {
        open(Game.Builder::invites);
        Client host = join(node(0).client().wire(wire).createRoom());
        String code = host.latest().instance().getString("room");

        assertThat(join(node(1).client().wire(wire).room(code.toLowerCase(Locale.ROOT)))
                        .instanceId())
                .isEqualTo(host.instanceId());
        assertThat(refusalOf(node(2).client().wire(wire).room("NOSUCH22"))).isEqualTo(4900);
        assertThat(refusalOf(node(2).client().wire(wire).instance(host.instanceId())))
                .isEqualTo(4900);
        assertThat(node(1).listed()).isEmpty();
    }

    @Test
    void theListingFollowsSeatsLocksAndMetadata() {
        open(game -> game.spectators(1));
        long older = node(0).create(Setup.listed()).id();
        long newer = node(1).create(Setup.listed()).id();
        assertThat(node(2).listed()).containsExactly(older, newer);

        Client ada = join(node(2).client().instance(newer));
        ada.send("announce", Map.of("text", "é \"<\\/> 🎲")).join();
        JsonNode line = JsonMapper.shared()
                .readTree("{\"id\":" + newer
                        + ",\"players\":1,\"seats\":4,\"spectators\":0,\"metadata\":{\"text\":\"é \\\"<\\\\/> 🎲\"}}");
        eventually(() -> assertThat(node(0).listing("").get(1)).isEqualTo(line));

        ada.send("lock", Map.of()).join();
        eventually(() -> assertThat(node(0).listed()).containsExactly(older));
        assertThat(node(0).listing("?spectate")).hasSize(2);
        assertThat(refusalOf(node(0).client().instance(newer))).isEqualTo(1013);
        ada.close();
        eventually(() -> assertThat(node(2).listing("?spectate")).hasSize(1));
        assertThat(refusalOf(node(0).client().instance(newer))).isEqualTo(4900);
    }

    @Test
    void aSpectatorFindsAnInstanceToWatchAndMakesNone() {
        open(game -> game.spectators(1).roomsOnDemand());
        assertThat(refusalOf(node(0).client().spectate())).isEqualTo(4900);
        assertThat(refusalOf(node(0).client().room("den").spectate())).isEqualTo(4900);
        long id = node(1).create(Setup.listed()).id();

        assertThat(join(node(2).client().spectate()).instanceId()).isEqualTo(id);
        assertThat(refusalOf(node(0).client().spectate())).isEqualTo(4900);
    }

    @ParameterizedTest
    @EnumSource
    void aBackendsMatchIsFoundByItsPlayersAtOnce(Wire wire) {
        open(Game.Builder::backendOnly);
        long match = node(0).create(Setup.reservedOnly().reserve("ada", "bob")).id();

        assertThat(join(node(1).client().wire(wire).token("ada")).instanceId()).isEqualTo(match);
        assertThat(join(node(2).client().wire(wire).token("bob")).instanceId()).isEqualTo(match);
        assertThat(refusalOf(node(1).client().wire(wire).token("eve"))).isEqualTo(4900);
        assertThat(join(node(2).client().wire(wire).token("ada")).instanceId()).isEqualTo(match);
    }

    @Test
    void theNewestReservationComesBeforeAnOlderOneAndATiedSeat() {
        open(Game.Builder::tieSeatsToIdentities);
        join(node(0).client().token("ada"));
        node(1).create(Setup.reservedOnly().reserve("ada"));
        long newest = node(2).create(Setup.reservedOnly().reserve("ada")).id();

        assertThat(join(node(0).client().token("ada")).instanceId()).isEqualTo(newest);
    }

    @Test
    void aBackendCannotTakeARoomsName() {
        open(game -> game);
        node(0).create(Setup.room("den"));

        assertThatThrownBy(() -> node(1).create(Setup.room("DEN")))
                .hasCauseInstanceOf(IllegalStateException.class)
                .hasMessageContaining("it has a room");
        String code = node(1).create(Setup.withInviteCode()).room().orElseThrow();
        assertPlays(join(node(2).client().room(code)));
    }

    @Test
    void aSecondDeviceTakesOverItsIdentitysSeat() {
        open(game -> game.seats(1).tieSeatsToIdentities().roomsOnDemand());
        Client phone = join(node(0).client().token("ada").room("den"));
        assertPlays(phone);

        Client laptop = join(node(1).client().token("ada").wire(Wire.CATALOG));
        assertThat(laptop.instanceId()).isEqualTo(phone.instanceId());
        assertThat(laptop.latest().me().getInt("knocks")).isOne();
        assertThat(phone.closed().join().code()).isEqualTo(4902);
    }

    @Test
    void devicesThatRaceGetOneSeatForTheirIdentity() {
        open(game -> game.seats(1).tieSeatsToIdentities());
        List<Client> devices = rush(6, client -> client.token("ada"));

        eventually(() -> assertThat(playersByInstance(devices).values()).containsExactly(1L));
        assertThat(endings).isEmpty();
    }

    @Test
    void triesWithOneSecretThatRaceTakeOneSeat() {
        open(game -> game.seats(1));
        for (int seat = 0; seat < 10; seat++) {
            List<Bare> tries = new ArrayList<>();
            for (int turn = 0; turn < 3; turn++)
                tries.add(closing(new Bare(node(turn), node(0), "", Bare.ticket("join", seat, turn))));
            for (int turn = 0; turn < tries.size(); turn++) {
                Bare.Answer answer = tries.get(turn).answer();
                if (answer.code() != 4904) continue;
                Node named = nodes.stream()
                        .filter(node -> node.url().equals(answer.text()))
                        .findFirst()
                        .orElseThrow();
                tries.add(closing(new Bare(named, named, "", Bare.ticket("join", seat, tries.size()))));
            }
            assertThat(tries.stream()
                            .map(Bare::answer)
                            .filter(answer -> answer.code() == 0)
                            .distinct())
                    .hasSize(1);
        }
    }

    @Test
    void aSeatThatHasGoneIsGoneEverywhere() {
        open(game -> game);
        for (int turn = 0; turn < 3; turn++) {
            assertThat(closing(new Bare(node(turn), node(0), "?instance=9999999999", Bare.ticket("resume", 1, 1)))
                            .answer()
                            .code())
                    .isEqualTo(4903);
        }
    }
}
