package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Disposal;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Refusal;
import dev.tickwire.Setup;
import dev.tickwire.internal.session.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BackendTest {
    private final Hall hall = new Hall(game -> game.seats(3).maxInstances(3));

    private static Throwable failureOf(CompletableFuture<?> future) {
        assertThat(future).isCompletedExceptionally();
        return future.handle((result, failure) -> failure instanceof CompletionException ? failure.getCause() : failure)
                .join();
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void reservedSeatsAreForTheirIdentitiesAlone(Wire wire) {
        InstanceHandle match =
                hall.create(Setup.reservedOnly().reserve("Ada", "Bob").settings("best of three"));
        Club club = hall.clubs.get(0);
        assertThat(club.creation.settings(String.class)).contains("best of three");
        assertThat(hall.directory.listing(false)).isEqualTo("[]");
        hall.join(wire, "Eve", "instance=" + match.id()).assertClosed(4900, "no public instance");
        assertThat(hall.join(wire, "Eve", "").playerNames()).containsExactly("Eve");

        club.seats().lock();
        Visit ada = hall.join(wire, "Ada", "");
        hall.join(wire, "Bob", "instance=" + match.id());
        assertThat(ada.playerNames()).containsExactlyInAnyOrder("Ada", "Bob");
        assertThat(hall.join(wire, "Ada", "instance=" + match.id()).playerNames())
                .hasSize(2);
        ada.assertClosed(4902, "newer connection");
    }

    @Test
    void strangersFillOnlyTheSeatsThatAreNotReservedUntilTheWaitIsOver() {
        InstanceHandle match = hall.create(Setup.listed().reserve("Ada", "Bob").waitFor(Duration.ofSeconds(5)));
        String named = "instance=" + match.id();
        hall.join("Cy");
        hall.join("Di", named).assertClosed(1013, "all 3 seats");
        hall.join("Ada");
        hall.stepSeconds(5);

        assertThat(hall.join("Di").playerNames()).containsExactlyInAnyOrder("Ada", "Cy", "Di");
        hall.join("Bob", named).assertClosed(1013, "all 3 seats");
    }

    @Test
    void aReservedSeatOutlastsARefusedJoinAndComesBeforeAnOlderSeat() {
        hall.whenJoined = (club, member) -> {
            if (member.name.isEmpty()) throw new Refusal("give a name");
        };
        hall.create(Setup.reservedOnly().reserve("Ada"));
        hall.join("Ada");
        InstanceHandle next = hall.create(Setup.reservedOnly().reserve("Ada"));
        Visit nameless = hall.client(Wire.PACKED, "");
        nameless.token = "Ada";
        nameless.open("").hello();
        hall.step();
        nameless.assertClosed(4003, "give a name");
        hall.join("Ada");

        assertThat(hall.clubOf("Ada").creation.instanceId()).isEqualTo(next.id());
    }

    @Test
    void anInstanceThatNobodyComesToEndsUnlessItIsKept() {
        InstanceHandle reserved = hall.create(Setup.reservedOnly().reserve("Ada"));
        InstanceHandle invited = hall.create(Setup.withInviteCode());
        InstanceHandle world = hall.create(Setup.room("Overworld").keepWhenEmpty());
        hall.stepSeconds(59);
        assertThat(List.of(reserved, invited))
                .noneMatch(handle -> handle.ended().isDone());
        hall.stepSeconds(1);
        assertThat(List.of(reserved, invited))
                .map(handle -> handle.ended().getNow(null).reason())
                .containsOnly(Disposal.Reason.EMPTY);

        hall.join("Ada", "room=overworld").leave();
        hall.stepSeconds(1);
        assertThat(world.ended()).isNotDone();
        world.end("maintenance");
        hall.step();
        assertThat(world.ended().getNow(null).message()).isEqualTo("maintenance");
        assertThat(hall.venue.isEmpty()).isTrue();
    }

    @Test
    void anInstanceEndsAsSoonAsThoseWhomItWaitedForHaveLeft() {
        InstanceHandle match = hall.create(Setup.withInviteCode().reserve("Ada"));
        hall.join("Bob", "room=" + match.room().orElseThrow()).leave();
        hall.join("Ada").leave();
        assertThat(match.ended()).isNotDone();
        hall.step();

        assertThat(match.ended()).isDone();
    }

    @Test
    void aBackendOnlyGameMakesNoInstanceForAClient() {
        Hall run = new Hall(game -> game.seats(1).backendOnly());
        run.join("Ada").assertClosed(4900, "no instance has a seat");
        run.create(Setup.listed());

        assertThat(run.join("Ada").playerNames()).containsExactly("Ada");
        run.join("Bob").assertClosed(4900, "no instance has a seat");
        assertThat(run.clubs).hasSize(1);
        assertThatThrownBy(() -> new Hall(game -> game.backendOnly().invites()))
                .hasMessageContaining("also lets clients create");
    }

    @Test
    void aBackendCallsInAndLearnsTheResult() {
        Visit ada = hall.join("Ada");
        InstanceHandle match =
                hall.directory.find(hall.clubOf("Ada").creation.instanceId()).orElseThrow();
        CompletableFuture<Integer> drinks = match.call(Club.class, club -> club.members.get("Ada").drinks += 2);
        CompletableFuture<Object> botched = match.call(Club.class, club -> club.members.get("Nobody").name);
        assertThat(drinks).isNotDone();
        hall.step();
        assertThat(drinks).isCompletedWithValue(2);
        assertThat(failureOf(botched)).isInstanceOf(NullPointerException.class);
        assertThat(ada.drinks()).isEqualTo(2);

        hall.clubOf("Ada").end("Ada wins", List.of("Ada"));
        hall.step();
        Disposal disposal = match.ended().getNow(null);
        assertThat(disposal).isSameAs(hall.clubOf("Ada").disposal);
        assertThat(disposal.reason()).isEqualTo(Disposal.Reason.ENDED);
        assertThat(disposal.result(List.class)).contains(List.of("Ada"));
        assertThat(failureOf(match.call(Club.class, Club::tick))).hasMessageEndingWith("has ended");
        assertThat(hall.directory.find(match.id())).isEmpty();
    }

    @Test
    void aRoomsNameIsFreeWhenItsEndIsHeardOf() {
        InstanceHandle first = hall.create(Setup.room("den"));
        assertThat(failureOf(hall.directory.create(Setup.room(" DEN")))).hasMessageContaining("has a room named DEN");
        CompletableFuture<InstanceHandle> second =
                first.ended().thenCompose(disposal -> hall.directory.create(Setup.room("den")));
        first.end("over");
        hall.stepSeconds(1);

        assertThat(second).isCompleted();
        assertThat(hall.join("Ada", "room=den").playerNames()).containsExactly("Ada");
    }

    @Test
    void aCreationThatFailsSaysWhyAndLeavesNothing() {
        hall.whenCreated = club -> {
            throw new IllegalStateException("no map");
        };
        List<CompletableFuture<InstanceHandle>> tries = Stream.generate(
                        () -> hall.directory.create(Setup.listed().reserve("Ada")))
                .limit(4)
                .toList();
        hall.step();

        assertThat(failureOf(tries.get(0))).hasMessageContaining("because the game failed");
        assertThat(failureOf(tries.get(3))).hasMessageContaining("maxInstances of 3");
        assertThat(hall.venue.isEmpty()).isTrue();
    }

    @Test
    void aSetupThatCannotWorkNamesItsFix() {
        Map.of(
                        Setup.listed().reserve("a", "b", "c", "d"), "reserves 4 seats, and the game has 3",
                        Setup.reservedOnly(), "nobody could join",
                        Setup.inPool("duel"), "listed() if not")
                .forEach((setup, fix) ->
                        assertThatThrownBy(() -> hall.create(setup)).hasMessageContaining(fix));
        assertThatThrownBy(() -> Setup.room("a/b")).hasMessageContaining("1 to 64 letters");
        assertThatThrownBy(() -> Setup.listed().waitFor(Duration.ZERO)).hasMessageContaining("more than zero");
    }

    @Test
    void aDrainTakesOnlyReturnsAndIsSettledOnceTrackedWorkIsOver() {
        hall.create(Setup.room("world").keepWhenEmpty().reserve("Bob"));
        Visit ada = hall.join("Ada");
        Club club = hall.clubOf("Ada");
        CompletableFuture<Void> save = new CompletableFuture<>();
        club.track(save);
        CompletableFuture<Void> drained = hall.directory.drain(Duration.ofSeconds(7));
        hall.join("Bob").assertClosed(1001, "stopping");
        assertThat(failureOf(hall.directory.create(Setup.listed()))).hasMessageContaining("stopping");
        assertThat(hall.clubs.get(0).log).containsExactly("create", "drain 7", "dispose EMPTY");
        assertThat(hall.directory.listing(false)).isEqualTo("[]");

        Visit back = ada.again();
        hall.step();
        assertThat(drained).isNotDone();
        back.leave();
        hall.step();
        assertThat(club.log).containsSubsequence("drain 7", "resume Ada", "dispose EMPTY");
        assertThat(drained).isDone();
        assertThat(hall.directory.settled()).isNotDone();
        save.completeExceptionally(new IllegalStateException("the disk is full"));
        assertThat(hall.directory.settled()).isDone();
        assertThat(hall.failures).singleElement().asString().contains("the disk is full");
    }
}
