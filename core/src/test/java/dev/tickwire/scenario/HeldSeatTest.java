package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Identity;
import dev.tickwire.Refusal;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.wire.packed.Revision;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seats that outlast their connections, by the packed wire's secrets. */
class HeldSeatTest {
    private static final int GRACE_TICKS = 30 * 20;

    private final Rig<Yard> rig = Rig.yard();
    private final Yard yard = rig.game;
    private final Guest ada = rig.enter("join.Ada.page.0");

    private List<String> hooks() {
        return yard.log.subList(1, yard.log.size());
    }

    private void drop(Guest guest) {
        guest.connection.end(Parting.LINK_LOST);
        rig.step();
    }

    @Test
    void aDroppedPlayerStaysInTheWorldUntilTheGraceIsOver() {
        Guest bob = rig.join("Bob");
        drop(ada);
        rig.step(GRACE_TICKS - 1);
        assertThat(bob.each("player", "name")).containsExactly("Bob", "Ada");
        assertThat(yard.seats().isConnected(yard.kid("Ada"))).isFalse();
        assertThat(yard.seats().isConnected(yard.kid("Bob"))).isTrue();
        assertThat(rig.engine.occupancy().count().players()).isEqualTo(2);

        rig.step();
        assertThat(bob.each("player", "name")).containsExactly("Bob");
        assertThat(hooks()).containsExactly("join Ada", "join Bob", "drop Ada", "leave Ada DROPPED");
        assertThat(rig.book.size()).isZero();
        assertThat(rig.enter("resume.Ada.page.1").closeCode).isEqualTo(4903);
        assertThat(rig.enter("claim.Ada.other.0").closeCode).isEqualTo(4903);
    }

    @Test
    void aHeldSeatKeepsItsInstanceAlive() {
        drop(ada);
        rig.step(GRACE_TICKS - 1);
        assertThat(rig.enter("resume.Ada.page.1").me()).containsEntry("name", "Ada");
        rig.step(2 * GRACE_TICKS);
        assertThat(hooks()).containsExactly("join Ada", "drop Ada", "resume Ada");
    }

    @Test
    void aResumeCountsOnFromWhatWasConsumedAndDropsTheRest() {
        for (int i = 0; i < 300; i++) {
            ada.command("count");
            rig.step();
        }
        ada.command("count");
        Guest again = rig.show("resume.Ada.page.1", Identity.anonymous(), Rig.INSTANCE_ID);
        ada.command("count");
        rig.step();
        assertThat(ada.closeCode).isEqualTo(4902);
        assertThat(again.mirror.tick()).isZero();
        assertThat(again.mirror.ack()).isEqualTo(301 % 256);
        assertThat(yard.score).isEqualTo(301);

        ada.connection.end(Parting.FAREWELL);
        for (int i = 0; i < 255; i++) again.command("count");
        rig.step();
        assertThat(again.mirror.ack()).isEqualTo((301 + 255) % 256);
        assertThat(hooks()).containsExactly("join Ada", "drop Ada", "resume Ada");
    }

    @Test
    void aResumeTellsOfTheFirstClockAndOfRefusalsThatTheDropMayHaveSwallowed() {
        rig.step(9);
        for (int i = 0; i < 6; i++) ada.command("eat");
        ada.command("count");
        drop(ada);

        assertThat(rig.enter("resume.Ada.page.1").heard("SeatResumed"))
                .containsExactly(Map.of(
                        "clockZero",
                        -11,
                        "refusals",
                        List.of(Map.of("ago", 1, "code", 2, "reason", "no sweets left"))));
    }

    @Test
    void aStallBeforeTheFirstUpdateRepeatsTheInheritedAck() {
        Rig<Yard> fast = Rig.yard(builder -> builder.tickRate(100));
        fast.revision = Revision.ONE;
        fast.enter("join.Ada.page.0").command("count");
        Guest again = fast.show("resume.Ada.page.1", Identity.anonymous(), 0);
        again.ready = false;
        fast.step(300);
        again.ready = true;
        fast.step(5);
        assertThat(again.updates.get(0)).as("a filler").containsExactly(255, 1, 0, 0);
    }

    @Test
    void aClaimTakesThePlayerAndCountsFromZero() {
        ada.command("eat");
        Guest reloaded = rig.enter("claim.Ada.reloaded.0");
        assertThat(reloaded.me()).containsEntry("sweets", 4);
        assertThat(reloaded.mirror.ack()).isZero();
        assertThat(reloaded.heard("SeatResumed")).isEmpty();
        assertThat(ada.closeCode).isEqualTo(4902);
        assertThat(rig.enter("resume.Ada.page.1").closeCode).isEqualTo(4902);
        assertThat(rig.enter("join.Ada.page.2").closeCode).isEqualTo(4902);
        assertThat(reloaded.closeCode).isZero();
    }

    @Test
    void anAttemptThatArrivesAfterANewerOneIsTurnedAway() {
        Guest third = rig.enter("join.Ada.page.2");
        assertThat(rig.enter("join.Ada.page.1").closeCode).isEqualTo(4902);
        assertThat(third.me()).containsEntry("name", "Ada");
        assertThat(third.closeCode).isZero();

        rig.enter("claim.Ada.second.1");
        Guest last = rig.enter("claim.Ada.third.0");
        assertThat(rig.enter("claim.Ada.second.0").closeCode).isEqualTo(4902);
        assertThat(last.closeCode).isZero();
        assertThat(rig.engine.occupancy().count().players()).isEqualTo(1);
    }

    @Test
    void aSecretIsNoUseToAnotherIdentityOrInAnotherInstance() {
        List<Guest> strangers = List.of(
                rig.show("resume.Bob.page.1", Identity.anonymous(), 0),
                rig.show("resume.Ada.page.1", Identity.of("eve"), 0),
                rig.show("claim.Ada.other.0", Identity.of("eve"), 0),
                rig.show("join.Ada.page.1", Identity.of("eve"), 0),
                rig.show("resume.Ada.page.1", Identity.anonymous(), Rig.INSTANCE_ID + 1));
        rig.step();
        assertThat(strangers).allMatch(guest -> guest.closeCode == 4903 && guest.updates.isEmpty());
        assertThat(ada.closeCode).isZero();
    }

    @Test
    void onlyAnEndingAfterWhichClientsReturnHoldsTheSeat() {
        for (int code : new int[] {1001, 1005, 4001, 4200})
            assertThat(isHeldAfter(Parting.byClose(code))).isTrue();
        for (int code : new int[] {1008, 1011, 1013, 4001})
            assertThat(isHeldAfter(Parting.byServer(code))).isTrue();
        for (int code : new int[] {1002, 1007, 1009})
            assertThat(isHeldAfter(Parting.byServer(code))).isFalse();
        assertThat(isHeldAfter(Parting.byClose(1000))).isFalse();
        assertThat(isHeldAfter(Parting.byBye(4004))).isFalse();
        assertThat(isHeldAfter(Parting.byBye(4001))).isTrue();
    }

    private boolean isHeldAfter(Parting parting) {
        String name = "P" + yard.tick();
        rig.enter("join.%s.page.0".formatted(name)).connection.end(parting);
        return rig.enter("resume.%s.page.1".formatted(name)).closeCode == 0;
    }

    @Test
    void aSocketWithNoSecretLosesItsSeatAtOnce() {
        drop(rig.join("Bob"));
        assertThat(hooks()).endsWith("join Bob", "leave Bob DROPPED");
    }

    @Test
    void aClientThatFellBehindIsHeldToo() {
        ada.ready = false;
        rig.step(10 * 20);
        assertThat(ada.closeCode).isEqualTo(1013);
        assertThat(rig.enter("resume.Ada.page.1").me()).containsEntry("name", "Ada");
    }

    @Test
    void aKickInOnDropEndsTheSeatEvenAtATakeover() {
        rig.join("Bob");
        yard.whenDropped = kid -> yard.seats().kick(kid, 4100, "no second chances");
        assertThat(rig.enter("resume.Ada.page.1").closeCode).isEqualTo(4903);
        assertThat(hooks()).endsWith("drop Ada", "leave Ada KICKED");
        assertThat(rig.engine.occupancy().count().players()).isEqualTo(1);
    }

    @Test
    void aHeldPlayerLeavesWithItsInstanceThoughOnDropThrew() {
        yard.whenDropped = kid -> {
            throw new IllegalStateException("oops");
        };
        drop(ada);
        yard.end("over");
        rig.step();
        assertThat(hooks()).endsWith("drop Ada", "leave Ada INSTANCE_ENDED", "dispose ENDED");
        assertThat(rig.book.size()).isZero();
    }

    @Test
    void aRefusedJoinLeavesNoSecretBehind() {
        yard.whenJoined = name -> {
            throw new Refusal("no");
        };
        assertThat(rig.enter("join.Bob.page.0").closeCode).isEqualTo(4003);
        assertThat(rig.enter("resume.Bob.page.1").closeCode).isEqualTo(4903);
    }

    @Test
    void aResumeRefillsNoCommandsOwnRateButAllowsForTheTimeAway() {
        drop(ada);
        rig.step(10 * 20);
        Guest again = rig.enter("resume.Ada.page.1");
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 250; i++) again.command("count");
            rig.step();
        }
        assertThat(yard.score).isEqualTo(750);

        for (int i = 0; i < 3; i++) again.command("cheer");
        Guest third = rig.enter("resume.Ada.page.2");
        third.command("cheer");
        rig.step();
        assertThat(yard.score).isEqualTo(753);
        assertThat(third.heard("Refused")).hasSize(1);
    }

    @Test
    void commandsThatFollowAResumesHelloAreAllowedForToo() {
        drop(ada);
        rig.step(10 * 20);
        Guest again = rig.show("resume.Ada.page.1", Identity.anonymous(), 0);
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 250; i++) again.command("count");
            rig.step();
        }
        assertThat(yard.score).isEqualTo(750);
    }

    @Test
    void neitherTheInstancesAgeNorAnOldAbsenceBuysMoreCommands() {
        drop(ada);
        rig.step(20 * 20);
        Guest rested = rig.enter("resume.Ada.page.1");
        rig.step(10 * 20);
        rig.enter("join.Bob.page.0");
        Guest fresh = rig.enter("resume.Bob.page.1");
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < 250; i++) List.of(rested, fresh).forEach(guest -> guest.command("count"));
            rig.step();
        }
        assertThat(yard.score).isBetween(2 * 255, 2 * 255 + 20);
    }

    @Test
    void aCommandThatATakeoverDropsSpendsNoneOfItsRate() {
        Guest again = rig.show("resume.Ada.page.1", Identity.anonymous(), 0);
        for (Guest guest : List.of(ada, again)) {
            for (int i = 0; i < 3; i++) guest.command("cheer");
            rig.step();
        }
        assertThat(yard.score).isEqualTo(3);
    }

    @Test
    void aFloodOfReturnsIsTurnedAwayAndLeavesTheSeatAsItIs() {
        List<Guest> flood = IntStream.rangeClosed(1, 100)
                .mapToObj(attempt -> rig.show("resume.Ada.page." + attempt, Identity.anonymous(), 0))
                .toList();
        rig.step();
        assertThat(flood.get(9).closeCode).isZero();
        assertThat(flood.subList(10, 100)).allMatch(guest -> guest.closeCode == 1013);
        rig.step(10);
        assertThat(rig.enter("resume.Ada.page.11").closeCode).isZero();
    }

    @Test
    void aClientIsToldItsRoundTripWhenThatHasChanged() {
        for (int ms : new int[] {0, 150, 160, 200}) {
            ada.rtt = Duration.ofMillis(ms);
            rig.step(20);
        }
        assertThat(ada.heard("RoundTrip")).extracting(event -> event.get("ms")).containsExactly(150, 200);
    }
}
