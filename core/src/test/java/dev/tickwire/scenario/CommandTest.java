package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommandTest {
    private final Rig<Yard> rig = Rig.yard();
    private final Yard yard = rig.game;

    @Test
    void commandsRunInOrderAndTheAckComesWithTheirEffect() {
        Guest ada = rig.knock("Ada");
        ada.command("walk", Map.of("x", 10.5));
        ada.command("walk", Map.of("x", 20.5));

        rig.step();

        assertThat(ada.me()).containsEntry("x", 20.5);
        assertThat(ada.mirror.ack()).isEqualTo(2);
    }

    @Test
    void aRefusalCountsInTheAckAndReachesOnlyItsSender() {
        Guest ada = rig.join("Ada");
        Guest bob = rig.join("Bob");
        for (int i = 0; i < 6; i++) ada.command("eat");
        ada.command("count");

        rig.step();

        assertThat(ada.mirror.ack()).isEqualTo(7);
        assertThat(ada.heard("Refused")).containsExactly(Map.of("command", 5, "reason", "no sweets left"));
        assertThat(bob.heard("Refused")).isEmpty();
        assertThat(yard.score).isEqualTo(1);
    }

    @Test
    void aCommandThatThrowsIsRefusedWithoutItsMessage() {
        Guest ada = rig.join("Ada");
        ada.command("trip");

        assertThat(rig.step()).isTrue();

        assertThat(ada.heard("Refused"))
                .containsExactly(Map.of("command", 0, "reason", "trip failed on the server, whose log says why"));
    }

    @Test
    void aRateAllowsASecondsBurstAndThenItsPace() {
        Guest ada = rig.join("Ada");
        Guest bob = rig.join("Bob");
        for (int i = 0; i < 5; i++) ada.command("cheer");
        bob.command("cheer");
        rig.step();
        assertThat(yard.score).isEqualTo(3 + 1);
        assertThat(ada.heard("Refused").get(0)).containsEntry("reason", "too often: the limit for cheer is 3 a second");

        for (int tick = 0; tick < 10 * 20; tick++) {
            ada.command("cheer");
            rig.step();
        }

        assertThat(yard.score).isEqualTo(3 + 1 + 30);
    }

    @Test
    void aFloodIsHeldToFourCommandsATickAfterItsBurst() {
        Guest ada = rig.join("Ada");

        for (int tick = 0; tick < 11; tick++) {
            for (int i = 0; i < 255; i++) ada.command("count");
            rig.step();
        }

        assertThat(yard.score).isEqualTo(255 + 10 * 4);
        assertThat(ada.heard("Refused")).hasSize(11 * 255 - yard.score);
        assertThat(ada.mirror.ack()).isEqualTo(11 * 255 % 256);
    }

    @Test
    void aClientMayBe255CommandsAheadOfTheAckThatItWasSent() {
        Guest ada = rig.join("Ada");
        ada.ready = false;
        for (int i = 0; i < 255; i++) ada.command("count");
        rig.step();

        assertThatThrownBy(() -> ada.command("count"))
                .isInstanceOfSatisfying(
                        ProtocolException.class, e -> assertThat(e.code()).isEqualTo(1008));
    }

    @Test
    void commandsSentBeforeALeaveStillRun() {
        Guest ada = rig.join("Ada");
        ada.command("count");
        ada.connection.end(Parting.FAREWELL);
        ada.command("count");

        rig.step();

        assertThat(yard.score).isEqualTo(1);
    }

    @Test
    void referencesAndTicksArriveInTheGamesOwnTerms() {
        rig.join("Ada");
        rig.step(9);
        Yard.Ball ball = yard.spawn(new Yard.Ball(1, 1));
        Guest bob = rig.join("Bob");
        Map<String, Object> aim = Map.of("ball", bob.all("Ball").get(0).get("id"), "seenAt", -2);

        bob.command("aim", aim);
        rig.step();
        assertThat(yard.lastAim).isEqualTo(new Yard.Aim(ball, 11 - 2));

        yard.destroy(ball);
        bob.command("aim", aim);
        rig.step();
        assertThat(yard.lastAim.ball()).isNull();
    }
}
