package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Refusal;
import dev.tickwire.internal.session.Wire;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TiedSeatTest {
    private final Hall hall = new Hall(game -> game.seats(1).roomsOnDemand().tieSeatsToIdentities());

    @ParameterizedTest
    @CsvSource({"PACKED, PACKED", "PACKED, CATALOG", "CATALOG, PACKED", "CATALOG, CATALOG"})
    void aSecondDeviceTakesOverAndTheFirstCannotComeBack(Wire first, Wire second) {
        Visit desk = hall.join(first, "Ada", "room=den").command("drink");
        hall.step();
        Visit phone = hall.join(second, "Ada", "").command("drink");
        Visit deskAgain = desk.again();
        hall.step();

        desk.assertClosed(4902, "newer connection");
        deskAgain.assertClosed(4902, "newer connection");
        assertThat(phone.drinks()).isEqualTo(2);
        phone.cut();
        Visit back = phone.again();
        hall.step();
        assertThat(back.drinks()).isEqualTo(2);
        back.leave();
        hall.step();
        assertThat(hall.clubOf("Ada").log)
                .containsExactly(
                        "create",
                        "join Ada",
                        "drop Ada",
                        "resume Ada",
                        "drop Ada",
                        "resume Ada",
                        "leave Ada LEFT",
                        "dispose EMPTY");
        assertThat(hall.venue.isEmpty()).isTrue();
    }

    @Test
    void aClientWithNoSecretGetsItsSeatBackByItsIdentity() {
        Visit bare = hall.client(Wire.PACKED, "Ada");
        bare.isBare = true;
        bare.open("").hello().command("drink");
        hall.step();
        bare.cut();
        hall.stepSeconds(20);

        assertThat(hall.join("Ada").drinks()).isEqualTo(1);
    }

    @Test
    void anIdentityHasOneSeatInEachInstanceThatItNames() {
        Visit inDen = hall.join("Ada", "room=den").command("drink");
        Visit inAttic = hall.join("Ada", "room=attic");
        assertThat(List.of(inDen, inAttic)).allMatch(Visit::isOpen);

        assertThat(hall.join("Ada", "room=DEN").drinks()).isEqualTo(1);
        assertThat(inAttic.isOpen()).isTrue();
        hall.join("Bob", "room=den").assertClosed(1013, "seats are taken");
    }

    @Test
    void twoDevicesAtOnceShareOneSeatEvenIfTheFirstIsRefused() {
        hall.whenJoined = (club, member) -> {
            if (member.name.equals("")) throw new Refusal("give a name");
        };
        Visit nameless = hall.client(Wire.PACKED, "");
        nameless.token = "Ada";
        nameless.open("").hello();
        Visit desk = hall.knock("Ada", "");
        Visit phone = hall.knock("Ada", "");
        hall.stepSeconds(1);

        nameless.assertClosed(4003, "give a name");
        desk.assertClosed(4902, "newer connection");
        assertThat(phone.playerNames()).containsExactly("Ada");
    }

    @Test
    void aLeaveThatWaitsForItsCommandsStillComesBeforeTheSameIdentitysNextJoin() {
        Hall roomy = new Hall(game -> game.tieSeatsToIdentities());
        Visit desk = roomy.join("Ada");
        for (int i = 0; i < 5; i++) desk.command("sip");
        desk.leave();
        roomy.step();
        Visit phone = roomy.join("Ada");

        assertThat(phone.playerNames()).containsExactly("Ada");
        roomy.stepSeconds(1);
        assertThat(roomy.clubOf("Ada").log).containsExactly("create", "join Ada", "leave Ada LEFT", "join Ada");
    }

    @Test
    void anonymousClientsAndUntiedGamesGetSeatsOfTheirOwn() {
        Hall untied = new Hall(game -> game);
        List<Visit> visits = List.of(hall.join(""), hall.join(""), untied.join("Ada"), untied.join("Ada"));

        assertThat(visits).allMatch(Visit::isOpen);
    }

    @Test
    void endlessTakeoversAreSlowedAndLeaveLittleBehind() {
        List<Visit> devices = Stream.generate(() -> hall.join("Ada")).limit(60).toList();

        assertThat(devices).filteredOn(Visit::isOpen).hasSize(1);
        assertThat(devices).anyMatch(device -> device.closeCode == 1013);
        devices.forEach(Visit::leave);
        hall.step();
        assertThat(hall.venue.isEmpty()).isTrue();
    }
}
