package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Identity;
import dev.tickwire.internal.engine.Call;
import dev.tickwire.internal.engine.Parting;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PerTickTest {
    private final Rig<Gallery> rig = Gallery.rig(builder -> builder);
    private final Guest ada = rig.enter("join.Ada.page.0");

    private static void send(Guest guest, String command, int count) {
        for (int i = 0; i < count; i++) guest.command(command);
    }

    @Test
    void furtherCommandsWaitUnacknowledgedAndHoldUpNobodyElse() {
        Guest bob = rig.join("Bob");
        send(ada, "step", 3);
        send(bob, "sidestep", 5);
        for (int tick = 1; tick <= 4; tick++) {
            rig.step();
            assertThat(ada.me()).containsEntry("x", Math.min(tick, 3.0));
            assertThat(ada.mirror.ack()).isEqualTo(Math.min(tick, 3));
            assertThat(bob.me()).containsEntry("y", Math.min(2 * tick, 5.0));
        }
        assertThat(ada.heard("Refused")).isEmpty();
    }

    @Test
    void idleTicksCanNotBeSavedUp() {
        rig.step(100);
        send(ada, "step", 50);
        rig.step(10);
        assertThat(ada.me()).containsEntry("x", 10.0);
    }

    @Test
    void otherCommandsKeepTheirPlacesAndAreSupersededOnlyWithinTheirOwnTick() {
        for (String command : List.of("step", "wave", "wave", "step", "wave")) ada.command(command);
        rig.step(2);
        assertThat(rig.game.log).containsExactly("wave at x 1", "wave at x 2");
    }

    @Test
    void aCatalogClientsLastSeqWaitsToo() {
        CatalogGuest cat = rig.joinByCatalog("Cat");
        for (int i = 0; i < 3; i++) cat.command("step");
        rig.step(2);
        assertThat(cat.mirror().self().lastSeq()).isEqualTo(2);
    }

    @Test
    void aLeaveComesAfterTheCommandsBeforeItAndCanNotBeTakenBack() {
        send(ada, "step", 5);
        ada.connection.end(Parting.FAREWELL);
        rig.step();
        assertThat(rig.enter("resume.Ada.page.1").closeCode).isEqualTo(4903);
        rig.step(3);
        assertThat(rig.game.log).containsExactly("Ada LEFT at x 5");
    }

    @Test
    void aLeaveThatComesDuringATickWaitsForTheLastCommandToo() {
        rig.game.whenShot = seen -> ada.connection.end(Parting.FAREWELL);
        ada.command("step");
        ada.connection.submit(List.of(shot(), ada.connection.numbered(3, Map.of())));
        rig.step(3);
        assertThat(rig.game.log).containsExactly("Ada LEFT at x 2");
    }

    private Call shot() {
        return ada.connection.numbered(1, Map.of("renderTick", 0, "renderPart", 0));
    }

    @Test
    void aLeaverIsNotFoundSlowWhileItsCommandsDrain() {
        send(ada, "step", 250);
        ada.connection.end(Parting.FAREWELL);
        ada.ready = false;
        rig.step(251);
        assertThat(rig.game.log).containsExactly("Ada LEFT at x 250");
    }

    @Test
    void aCommandThatFollowsTheHelloHasItsSendersRoles() {
        Guest bob = rig.show("join.Bob.page.0", Identity.of("bob").withRoles("host"), 0);
        bob.command("reset");
        rig.step();
        assertThat(bob.heard("Refused")).isEmpty();
        assertThat(rig.game.log).containsExactly("reset");
    }

    @Test
    void aReturnBringsTheRolesThatAdmissionGivesNow() {
        rig.show("join.Bob.page.0", Identity.of("bob").withRoles("host"), 0);
        rig.step();
        Guest demoted = rig.show("claim.Bob.other.0", Identity.of("bob"), 0);
        demoted.command("reset");
        rig.step();
        assertThat(rig.game.log).isEmpty();
        assertThat(demoted.heard("Refused")).hasSize(1);

        rig.show("claim.Bob.third.0", Identity.of("bob").withRoles("host"), 0).command("reset");
        rig.step();
        assertThat(rig.game.log).containsExactly("reset");
    }

    @Test
    void aDropForgetsThoseThatWait() {
        send(ada, "step", 5);
        rig.step(2);
        ada.connection.end(Parting.LINK_LOST);
        rig.step(10);
        Guest again = rig.enter("resume.Ada.page.1");
        assertThat(again.mirror.ack()).isEqualTo(3);
        assertThat(again.me()).containsEntry("x", 3.0);
    }

    @Test
    void aBacklogIsReportedOnlyWhileItLasts() {
        send(ada, "step", 1);
        stepWithEachTick(40);
        assertThat(ada.heard("CommandBacklog")).isEmpty();

        send(ada, "step", 6);
        stepWithEachTick(20);
        rig.step(40);
        assertThat(ada.heard("CommandBacklog")).containsExactly(Map.of("ticks", 7), Map.of("ticks", 7));
    }

    private void stepWithEachTick(int ticks) {
        for (int i = 0; i < ticks; i++) {
            ada.command("step");
            rig.step();
        }
    }
}
