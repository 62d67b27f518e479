package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Refusal;
import dev.tickwire.internal.session.Wire;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InviteTest {
    private final Hall hall = new Hall(game -> game.seats(3).invites(host -> {
        if (host.fields().name().equals("Eve")) throw new Refusal("you may not host");
        return host.fields().name() + "'s rules";
    }));

    private String host(Wire wire) {
        hall.join(wire, "Ada", "create");
        return hall.clubOf("Ada").creation.room().orElseThrow();
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void aHostGetsAPrivateRoomWithACodeAndItsSettings(Wire wire) {
        String code = host(wire);
        Visit bob = hall.join(wire, "Bob", "room= " + code.toLowerCase(Locale.ROOT) + "\t");
        Club club = hall.clubOf("Ada");

        assertThat(code).matches("[A-HJKMNP-Z2-9]{8}").isNotEqualTo(host(wire));
        assertThat(bob.playerNames()).containsExactlyInAnyOrder("Ada", "Bob");
        assertThat(club.creation.settings(String.class)).contains("Ada's rules");
        assertThat(club.arrivals.get("Ada").isHost()).isTrue();
        assertThat(club.arrivals.get("Bob").isHost()).isFalse();
        assertThat(hall.directory.listing(false)).isEqualTo("[]");
        hall.join("Cy", "instance=" + club.creation.instanceId()).assertClosed(4900, "no public instance");
        assertThat(hall.join("Di").playerNames()).containsExactly("Di");
        assertThat(hall.clubOf("Di").arrivals.get("Di").isHost()).isFalse();
    }

    @Test
    void aMistypedOrLapsedCodeIsNoSuchRoom() {
        Visit ada = hall.join("Ada", "create");
        String code = hall.clubOf("Ada").creation.room().orElseThrow();
        for (String typed : List.of(code.substring(1), code + "!", "<b>", " ", "x".repeat(65))) {
            hall.join("Bob", "room=" + typed).assertClosed(4900, "there is no such room");
        }
        ada.leave();
        hall.step();

        assertThat(hall.join("Bob", "room=" + code).closeReason).isEqualTo("there is no such room");
        assertThat(hall.clubs).hasSize(1);
        assertThat(hall.venue.isEmpty()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void aHostThatTriesAgainMakesNoSecondRoom(Wire wire) {
        Visit first = hall.client(wire, "Ada").open("create").hello();
        first.cut();
        Visit second = first.again();
        hall.step();
        second.cut();
        Visit third = second.again();
        hall.step();

        assertThat(third.playerNames()).containsExactly("Ada");
        assertThat(hall.clubs).hasSize(1);
    }

    @Test
    void aRoomIsNotMadeForOneWhoMayNotHaveIt() {
        hall.join("Eve", "create").assertClosed(4003, "you may not host");
        hall.join("Ada", "create&room=den").assertClosed(4900, "no more");
        hall.join("Ada", "create&spectate").assertClosed(4900, "spectator");
        new Hall(game -> game).join("Ada", "create").assertClosed(4003, "invites()");

        assertThat(hall.clubs).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Straße, STRASSE",
        "ΟΔΟΣ, οδος",
        "Cafe\u0301, café",
        "ＡＢ１, ab1",
        "'\u00a0den\u3000', DEN",
        "TITLE, title"
    })
    void aNameMatchesHoweverAKeyboardSpellsIt(String made, String typed) {
        Hall open = new Hall(game -> game.roomsOnDemand());
        open.join("Ada", "room=" + made);

        assertThat(open.join("Bob", "room=" + typed).playerNames()).contains("Ada");
    }
}
