package dev.tickwire.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Entity;
import dev.tickwire.MaxSize;
import dev.tickwire.Setup;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a game and its instances may hold: each limit's setting, its refusal and its count. */
@Tag("sockets")
class GameLimitsTest extends ServerFixture {
    static final class Crate extends Entity {
        @Sync @MaxSize(bytes = 100) final String label = "x".repeat(100);
    }

    record Bell(int number) {}

    @Test
    void oneInstanceTooManyIs1013() throws Exception {
        start(lobby().seats(1).maxInstances(2));
        join("Ada");
        join("Bob");

        connect("/lobby").send(hello("Eve")).closing().is(1013, "maxInstances of 2");
        assertThatThrownBy(server.create(game, Setup.listed())::join).hasMessageContaining("maxInstances of 2");
        assertThat(reached("maxInstances")).isEqualTo(2);
        assertThat(gauge("tickwire.instances")).isEqualTo(2);
    }

    @Test
    void oneObjectTooManyIsRefusedAndItsInstancePlaysOn() throws Exception {
        start(lobby().entities(Crate.class).maxObjects(2));
        Visitor ada = join("Ada");
        inInstanceOf(ada, lobby -> {
            lobby.spawn(new Crate());
            assertThatThrownBy(() -> lobby.spawn(new Crate())).hasMessageContaining("maxObjects of 2");
        });

        connect("/lobby?instance=" + ada.instanceId)
                .send(hello("Eve"))
                .closing()
                .is(1013, "maxObjects");
        assertThat(reached("maxObjects")).isEqualTo(2);
        assertThat(join("Bob").instanceId).isNotEqualTo(ada.instanceId);
        assertPlaysOn(ada);
    }

    @Test
    void newObjectsPastOneUpdatesShareFollowInLaterOnes() throws Exception {
        start(lobby().entities(Crate.class).maxAppearingBytes(1000));
        Visitor ada = join("Ada");
        inInstanceOf(ada, lobby -> IntStream.range(0, 50).forEach(each -> lobby.spawn(new Crate())));

        ada.until(() -> ada.held() > 2);
        assertThat(ada.held() - 2).isBetween(5L, 10L);
        ada.until(() -> ada.held() == 52);
        assertThat(reached("maxAppearingBytes")).isGreaterThanOrEqualTo(4);
    }

    @Test
    void eventsPastThoseThatMayWaitAreLostAndTheClientIsToldHowMany() throws Exception {
        start(lobby().events(Bell.class).maxWaitingEvents(10));
        Visitor ada = join("Ada");
        inInstanceOf(
                ada,
                lobby -> IntStream.range(0, 25).forEach(each -> lobby.events().toAll(new Bell(each))));

        ada.until(() -> !ada.events("EventsLost").isEmpty());
        int heard = ada.events("Bell").size();
        assertThat(heard)
                .as("ten, less the library's own that tells of the round trip")
                .isBetween(9, 10);
        assertThat(ada.events("Bell").get(heard - 1)).containsEntry("number", heard - 1);
        assertThat(ada.events("EventsLost")).containsExactly(Map.of("count", 25 - heard));
        assertThat(reached("maxWaitingEvents")).isOne();
        assertPlaysOn(ada);
    }

    @Test
    void aSettingOutOfRangeNamesItsFix() {
        assertThatThrownBy(() -> lobby().maxObjects(0)
                        .maxHelloBytes(1)
                        .stallDeadline(Duration.ZERO)
                        .build())
                .hasMessageContainingAll(
                        "maxObjects is 0", "Give 1 to 1000000", "maxHelloBytes is 1", "Give from a second to a day");
        assertThatThrownBy(() -> Server.builder().maxConnections(0)).hasMessage("maxConnections is 0. Give 1 or more.");
        assertThatThrownBy(() -> Server.builder().maxLoad(Double.NaN)).hasMessageContaining("up to 1");
    }
}
