package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.internal.session.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PublicSeatingTest {
    record Table(String host, int stake) {}

    private static Visit joinIn(Hall hall, String name, String mode, String query) {
        Visit visit = hall.client(Wire.PACKED, name);
        visit.mode = mode;
        visit.open(query).hello();
        hall.step();
        return visit;
    }

    private static String idOf(Club club) {
        return "instance=" + club.creation.instanceId();
    }

    @Test
    void poolsKeepClientsApartEvenWhenTheyNameAnInstance() {
        Hall hall = new Hall(game -> game.poolBy(arrival -> arrival.fields().mode() + "/"
                + arrival.identity().id().orElseThrow().length()));
        joinIn(hall, "Ada", "duel", "");
        joinIn(hall, "Bob", "melee", "");
        joinIn(hall, "Cy", "duel", "");

        assertThat(joinIn(hall, "Eve", "duel", "").playerNames()).containsExactlyInAnyOrder("Ada", "Eve");
        assertThat(hall.clubs)
                .map(club -> club.creation.pool().orElseThrow())
                .containsExactly("duel/3", "melee/3", "duel/2");
        joinIn(hall, "Di", "duel", idOf(hall.clubOf("Ada"))).assertClosed(4003, "another pool");
        assertThat(joinIn(hall, "Di", "duel", idOf(hall.clubOf("Cy"))).playerNames())
                .contains("Cy");
        assertThat(hall.directory.listing(false)).contains("\"pool\":\"melee/3\"");
    }

    @Test
    void aPoolsKeyMayRefuseOrFailAndIsNotAskedOnAReturn() {
        List<String> asked = new ArrayList<>();
        Hall hall = new Hall(game -> game.poolBy(arrival -> {
            asked.add(arrival.fields().name());
            if (arrival.fields().mode().equals("ranked")) throw new Refusal(4200, "play ten games first");
            return arrival.fields().mode().equals("null") ? null : "casual";
        }));
        joinIn(hall, "Bob", "ranked", "").assertClosed(4200, "ten games");
        joinIn(hall, "Cy", "null", "").assertClosed(1011, "log has the cause");
        Visit ada = hall.join("Ada").again();
        hall.step();

        assertThat(ada.playerNames()).containsExactly("Ada");
        assertThat(asked).containsExactly("Bob", "Cy", "Ada");
        assertThat(hall.failures).singleElement().asString().contains("poolBy gave null");
    }

    @Test
    void aLockedInstanceIsUnlistedAndTakesOnlyReturns() {
        Hall hall = new Hall(game -> game);
        Visit ada = hall.join("Ada");
        Club club = hall.clubOf("Ada");
        club.seats().lock();

        assertThat(club.seats().isLocked()).isTrue();
        assertThat(hall.directory.listing(false)).isEqualTo("[]");
        hall.join("Bob", idOf(club)).assertClosed(1013, "locked");
        assertThat(hall.join("Cy").playerNames()).containsExactly("Cy");
        ada.cut();
        ada.again();
        club.seats().unlock();
        assertThat(hall.join("Di").playerNames()).containsExactlyInAnyOrder("Ada", "Di");
        assertThat(club.log).containsExactly("create", "join Ada", "drop Ada", "resume Ada", "join Di");
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void joinsThatALockOvertakesAreSeatedElsewhereWithTheirCommands(Wire wire) {
        Hall hall = new Hall(game -> game.seats(8));
        hall.whenJoined = (club, member) -> {
            if (club.players().size() == 1) club.seats().lock();
        };
        List<Visit> crowd = IntStream.range(0, 20)
                .mapToObj(i -> hall.client(wire, "P" + i)
                        .open("")
                        .hello()
                        .command("drink")
                        .command("drink"))
                .toList();
        hall.step();
        crowd.forEach(visit -> visit.command("drink"));
        hall.stepSeconds(1);

        assertThat(hall.clubs)
                .hasSize(10)
                .allSatisfy(club -> assertThat(club.members).hasSize(2));
        assertThat(crowd).map(Visit::drinks).containsOnly(3);
    }

    @Test
    void aJoinThatMeetsAnEndingInstanceGetsAnother() {
        Hall hall = new Hall(game -> game.roomsOnDemand());
        for (String query : List.of("", "room=den")) {
            hall.join("Ada", query);
            Club ending = hall.clubOf("Ada");
            ending.executor().execute(() -> ending.end("closing time"));
            Visit bob = hall.knock("Bob", query);
            hall.stepSeconds(1);

            assertThat(bob.playerNames()).containsExactly("Bob");
            assertThat(ending.log).containsExactly("create", "join Ada", "leave Ada INSTANCE_ENDED", "dispose ENDED");
        }
    }

    @Test
    void aGameThatLocksOrEndsAsItIsCreatedMakesOneInstanceForAClient() {
        Hall hall = new Hall(game -> game);
        hall.whenCreated = club -> club.seats().lock();
        assertThat(hall.join("Ada").playerNames()).containsExactly("Ada");

        hall.whenCreated = club -> club.end("closed today");
        Visit bob = hall.join("Bob");
        hall.stepSeconds(1);
        bob.assertClosed(1013, "closed today");
        assertThat(hall.clubs).hasSize(2);
    }

    @Test
    void aResizeTakesTheEarliestJoinsAndUnseatsNobody() {
        Hall hall = new Hall(game -> game.seats(5));
        hall.whenCreated = club -> club.seats().resize(3);
        List.of("A", "B", "C", "D", "E").forEach(name -> hall.knock(name, ""));
        hall.stepSeconds(1);
        Club first = hall.clubs.get(0);
        assertThat(first.members).containsOnlyKeys("A", "B", "C");

        first.seats().resize(1);
        hall.join("F", idOf(first)).assertClosed(1013, "seats are taken");
        first.seats().resize(6);
        assertThat(hall.join("G").playerNames()).containsExactlyInAnyOrder("A", "B", "C", "G");
        assertThatThrownBy(() -> first.seats().resize(0)).hasMessageContaining("Give 1 or more");
    }

    @Test
    void theListingHasTheGamesMetadataAsItWasAtTheCall() {
        Hall hall = new Hall(game -> game.seats(4));
        hall.join("Ada");
        Club club = hall.clubOf("Ada");
        club.seats().setMetadata(new Table("\"}]<b>", 5));

        assertThatThrownBy(() -> club.seats().setMetadata(new Table("x".repeat(2048), 0)))
                .hasMessageContaining("within 2048");
        assertThat(hall.directory.listing(false))
                .isEqualTo(
                        "[{\"id\":%d,\"players\":1,\"seats\":4,\"metadata\":{\"host\":\"\\\"}]<b>\",\"stake\":5}}]",
                        club.creation.instanceId());
    }

    @Test
    void aSeatMayBeHeldLongerOrShorterThanTheGamesGrace() {
        Hall hall = new Hall(game -> game.grace(Duration.ofSeconds(5)));
        hall.whenJoined = (club, member) -> {
            if (member.name.equals("Ada")) club.seats().setGrace(member, Duration.ofHours(1));
        };
        Stream.of("Ada", "Bob", "Cy").map(hall::join).toList().forEach(Visit::cut);
        Club club = hall.clubOf("Ada");
        hall.stepSeconds(2);
        club.seats().setGrace(club.members.get("Cy"), Duration.ofSeconds(1));
        hall.step();
        assertThat(club.players()).map(member -> member.name).containsExactly("Ada", "Bob");

        hall.stepSeconds(3597);
        assertThat(club.players()).map(member -> member.name).containsExactly("Ada");
        assertThatThrownBy(() -> club.seats().setGrace(club.members.get("Ada"), Duration.ofDays(8)))
                .hasMessageContaining("7 days");
        hall.stepSeconds(1);
        assertThat(club.log).endsWith("leave Ada DROPPED", "dispose EMPTY");
    }

    @Test
    void admissionsDataReachesOnJoinAndItsFaultsGiveTheirCodes() {
        Hall hall = new Hall(game -> game.admission(applicant -> switch (applicant.token()) {
            case "thrown" -> throw new Refusal("thrown");
            case "failed" -> CompletableFuture.failedFuture(new Refusal(4321, "failed"));
            case "null" -> CompletableFuture.completedFuture(null);
            default ->
                CompletableFuture.completedFuture(Identity.anonymous()
                        .withData(applicant.fields(Club.Join.class))
                        .withRoles("guest")
                        .withDebug());
        }));
        hall.join("thrown").assertClosed(4003, "thrown");
        hall.join("failed").assertClosed(4321, "failed");
        hall.join("null").assertClosed(1011, "admission failed");
        hall.join("Ada");

        assertThat(hall.clubOf("Ada").arrivals.get("Ada").identity().data(Club.Join.class))
                .contains(new Club.Join("Ada", ""));
    }

    @Test
    void rulesThatCannotWorkAreFaults() {
        assertThatThrownBy(Game.builder("club", Club.class, Club::new)
                        .invites()
                        .roomsOnDemand()
                        .tieSeatsToIdentities()
                        .spectators(-1)::build)
                .hasMessageContainingAll("3 faults", "mistyped code", "Add admission", "spectators is -1");
    }
}
