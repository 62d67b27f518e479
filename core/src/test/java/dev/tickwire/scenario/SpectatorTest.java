package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.session.Wire;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SpectatorTest {
    private final Hall hall =
            new Hall(game -> game.seats(1).spectators(2).roomsOnDemand().tieSeatsToIdentities());

    @ParameterizedTest
    @EnumSource(Wire.class)
    void aSpectatorWatchesAFullLockedInstanceAndIsSeenByNobody(Wire wire) {
        Visit ada = hall.join(wire, "Ada", "");
        Club club = hall.clubOf("Ada");
        club.seats().lock();
        Visit sam = hall.join(wire, "Sam", "spectate");
        Visit sue = hall.join(wire, "Sue", "spectate&instance=" + club.creation.instanceId());

        assertThat(ada.playerNames()).containsExactly("Ada");
        assertThat(sam.playerNames()).containsExactlyInAnyOrder("Sam", "Ada");
        assertThat(sue.playerNames()).containsExactlyInAnyOrder("Sue", "Ada");
        assertThat(club.players()).containsExactly(club.members.get("Ada"));
        assertThat(club.arrivals.get("Sam").isSpectator()).isTrue();
        assertThat(club.seats().isSpectator(club.members.get("Sam"))).isTrue();
        assertThat(club.seats().isSpectator(club.members.get("Ada"))).isFalse();
        assertThat(club.seats().spectatorCount()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void itSendsOnlyTheCommandsThatAllowIt(Wire wire) {
        Visit ada = hall.join("Ada");
        Visit sam = hall.join(wire, "Sam", "spectate");
        sam.cut();
        sam = sam.again();
        hall.step();
        sam.command("drink").command("toast");
        hall.step();

        assertThat(sam.drinks()).isZero();
        assertThat(sam.heard("Refused", "reason")).containsExactly("forbidden: a spectator may not send drink");
        assertThat(List.of(ada, sam))
                .allSatisfy(visit -> assertThat(visit.heard("Toast", "by")).containsExactly("Sam"));
    }

    @Test
    void spectatorsHaveTheirOwnLimitAndListing() {
        hall.join("Ada");
        Club club = hall.clubOf("Ada");
        String named = "spectate&instance=" + club.creation.instanceId();
        hall.join("Sam", named);
        assertThat(hall.directory.listing(false)).isEqualTo("[]");
        assertThat(hall.directory.listing(true)).endsWith("\"players\":1,\"seats\":1,\"spectators\":1}]");

        Visit sue = hall.join("Sue", named);
        hall.join("Tom", named).assertClosed(1013, "all 2 places for spectators");
        assertThat(hall.directory.listing(true)).isEqualTo("[]");
        club.seats().kick(club.members.get("Sue"), 4100, "heckler");
        sue.assertClosed(4100, "heckler");
        assertThat(hall.join("Tom", named).playerNames()).contains("Ada");
    }

    @Test
    void aSpectatorNeitherMakesAnInstanceNorKeepsOne() {
        hall.join("Sam", "spectate").assertClosed(4900, "no public instance to watch");
        hall.join("Sam", "spectate&room=den").assertClosed(4900, "no such room");
        Visit ada = hall.join("Ada", "room=den");
        hall.join("Sam", "spectate").assertClosed(4900, "no public instance to watch");
        Visit sam = hall.join("Sam", "spectate&room=den");
        ada.leave();
        hall.step();

        sam.assertClosed(1000, "no player is left");
        assertThat(hall.clubOf("Sam").log).endsWith("leave Ada LEFT", "leave Sam INSTANCE_ENDED", "dispose EMPTY");
        assertThat(hall.venue.isEmpty()).isTrue();
    }

    @Test
    void onLeaveCanTellAPlayerForABotToTakeOverFromASpectator() {
        Visit ada = hall.join("Ada");
        Club club = hall.clubOf("Ada");
        club.seats().resize(2);
        club.whenLeft = member -> {
            if (!club.seats().isSpectator(member)) club.spawn(member);
        };
        List.of(hall.join("Bob"), hall.join("Sam", "spectate")).forEach(Visit::leave);
        hall.step();

        assertThat(ada.playerNames()).containsExactly("Ada", "Bob");
        assertThat(hall.join("Cy").playerNames()).containsExactlyInAnyOrder("Ada", "Bob", "Cy");
    }

    @Test
    void watchingTakesOverNoSeatOfTheSameIdentity() {
        Visit playing = hall.join("Ada");
        Visit watching = hall.join("Ada", "spectate");

        assertThat(List.of(playing, watching)).allMatch(Visit::isOpen);
    }

    @Test
    void aGameThatHasNotAskedForSpectatorsGetsNone() {
        Hall closed = new Hall(game -> game);
        closed.join("Ada");

        closed.join("Sam", "spectate").assertClosed(4003, "spectators()");
    }
}
