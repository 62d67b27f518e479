package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Refusal;
import dev.tickwire.World;
import dev.tickwire.internal.engine.Parting;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifeTest {
    private final Rig<Yard> rig = Rig.yard(builder -> builder.seats(2));
    private final Yard yard = rig.game;

    @Test
    void anInstanceLivesFromItsFirstJoinToItsLastLeave() {
        Guest ada = rig.join("Ada");
        Guest bob = rig.join("Bob");
        ada.connection.end(Parting.FAREWELL);
        ada.connection.end(Parting.LINK_LOST);
        assertThat(rig.step()).isTrue();
        assertThat(bob.each("player", "name")).containsExactly("Bob");

        bob.connection.end(Parting.LINK_LOST);
        assertThat(rig.step()).isFalse();

        assertThat(ada.instanceId).isEqualTo(Rig.INSTANCE_ID);
        assertThat(yard.log)
                .containsExactly(
                        "create 77 den at 0",
                        "join Ada",
                        "join Bob",
                        "leave Ada LEFT",
                        "leave Bob DROPPED",
                        "dispose EMPTY");
        assertThat(rig.knock("Late").connection).isNull();
    }

    @Test
    void aSeatIsTakenFromTheKnockAndFreedByTheLeave() {
        Guest ada = rig.knock("Ada");
        rig.knock("Bob");
        assertThat(rig.knock("Cy").connection).isNull();

        ada.connection.end(Parting.FAREWELL);
        rig.step();

        assertThat(rig.engine.occupancy().count().players()).isEqualTo(1);
        assertThat(rig.join("Cy").each("player", "name")).containsExactly("Cy", "Bob");
    }

    @Test
    void botsTakeNoSeatAndDoNotKeepAnInstanceAlive() {
        yard.whenCreated = () -> yard.spawn(new Yard.Kid("Bot"));
        Guest ada = rig.join("Ada");
        assertThat(ada.each("player", "name")).containsExactly("Ada", "Bot");
        assertThat(rig.engine.occupancy().count().players()).isEqualTo(1);
        assertThat(yard.seats().rtt(yard.kid("Bot"))).isZero();
        ada.rtt = Duration.ofMillis(42);
        assertThat(yard.seats().rtt(yard.kid("Ada"))).hasMillis(42);

        ada.connection.end(Parting.FAREWELL);

        assertThat(rig.step()).isFalse();
    }

    @Test
    void aClientCanTakeOverABotButNotAnotherClient() {
        yard.whenCreated = () -> yard.spawn(new Yard.Kid("Bot"));
        yard.whenJoined = name -> yard.kid("Bot");

        Guest first = rig.join("Ada");
        Guest second = rig.join("Bob");

        assertThat(first.all("player")).hasSize(1);
        assertThat(first.me()).containsEntry("name", "Bot").containsEntry("sweets", 5);
        assertThat(second.closeCode).isEqualTo(1011);
        assertThat(second.updates).isEmpty();
    }

    @Test
    void aJoinThatIsRefusedOrThrowsCostsOnlyThatClient() {
        Guest ada = rig.join("Ada");
        yard.whenJoined = name -> {
            throw name.equals("Rude") ? new Refusal("mind your manners") : new IllegalStateException("a secret");
        };

        Guest rude = rig.knock("Rude");
        rude.command("count");
        rig.step();
        Guest unlucky = rig.join("Unlucky");

        assertThat(rude.closeCode).isEqualTo(4003);
        assertThat(rude.closeReason).isEqualTo("mind your manners");
        assertThat(unlucky.closeCode).isEqualTo(1011);
        assertThat(unlucky.closeReason).doesNotContain("secret");
        assertThat(ada.closeCode).isZero();
        assertThat(yard.score).isZero();
        assertThat(rig.engine.occupancy().count().players()).isEqualTo(1);
    }

    @Test
    void aKickLeavesOnceAndDropsTheCommandsBehindIt() {
        Guest ada = rig.join("Ada");
        rig.join("Bob");
        yard.executor().execute(() -> yard.seats().kick(yard.kid("Ada"), 4100, "too loud"));
        ada.command("count");
        ada.connection.end(Parting.LINK_LOST);

        rig.step();

        assertThat(ada.closeCode).isEqualTo(4100);
        assertThat(ada.closeReason).isEqualTo("too loud");
        assertThat(yard.log).filteredOn(line -> line.startsWith("leave")).containsExactly("leave Ada KICKED");
        assertThat(yard.score).isZero();
        assertThatThrownBy(() -> yard.seats().kick(yard.kid("Bob"), 1000, "")).hasMessageContaining("4100 to 4899");
        assertThatThrownBy(() -> yard.destroy(yard.kid("Bob"))).hasMessageContaining("seats().kick()");
    }

    @Test
    void endingSendsTheLastStateEvenBetweenSendsAndToASkippedViewer() {
        Rig<Yard> slow = Rig.yard(builder -> builder.tickRate(60).sendRate(20));
        Guest ada = slow.knock("Ada");
        slow.step(3);
        ada.ready = false;
        slow.game.whenTicked = () -> {
            slow.game.score = 9;
            slow.game.events().toAll(new Yard.Shout("bye"));
            slow.game.end("time for tea");
        };

        assertThat(slow.step()).isFalse();

        assertThat(ada.instance()).containsEntry("score", 9);
        assertThat(ada.shouts()).containsExactly("bye");
        assertThat(ada.closeCode).isEqualTo(1000);
        assertThat(ada.closeReason).isEqualTo("time for tea");
        assertThat(slow.game.log).endsWith("leave Ada INSTANCE_ENDED", "dispose ENDED");
    }

    @Test
    void aClientThatArrivesAsTheInstanceEndsIsToldToTryAgain() {
        rig.join("Ada");
        yard.executor().execute(() -> yard.end("over"));

        assertThat(rig.join("Bob").closeCode).isEqualTo(1013);
        assertThat(yard.log).doesNotContain("join Bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tick", "timer", "task"})
    void gameCodeThatThrowsEndsTheInstanceInGoodOrder(String where) {
        Guest ada = rig.join("Ada");
        Runnable crash = () -> {
            throw new StackOverflowError();
        };
        switch (where) {
            case "tick" -> yard.whenTicked = crash;
            case "timer" -> yard.timers().after(Duration.ZERO, crash);
            default -> yard.executor().execute(crash);
        }
        yard.whenLeft = kid -> crash.run();
        Guest bob = rig.knock("Bob");

        assertThat(rig.step()).isFalse();

        assertThat(ada.closeCode).isEqualTo(1011);
        assertThat(bob.closeCode).isEqualTo(1011);
        assertThat(yard.log).contains("leave Ada INSTANCE_ENDED").endsWith("dispose FAILED");
    }

    @Test
    void aFailedCreationTurnsTheFirstClientAway() {
        yard.whenCreated = () -> {
            throw new IllegalStateException();
        };

        assertThat(rig.join("Ada").closeCode).isEqualTo(1011);
        assertThat(yard.log).containsExactly("create 77 den at 0", "dispose FAILED");
    }

    @Test
    void shuttingDownClosesTheSeatedAndTheWaiting() {
        Guest ada = rig.join("Ada");
        Guest bob = rig.knock("Bob");

        rig.engine.shutDown();
        rig.engine.shutDown();

        assertThat(List.of(ada.closeCode, bob.closeCode)).containsOnly(1001);
        assertThat(yard.log).endsWith("join Ada", "leave Ada INSTANCE_ENDED", "dispose SHUTDOWN");
    }

    @Test
    void anotherThreadMustGoThroughTheExecutor() {
        rig.join("Ada");
        World world = yard.world();

        assertThat(CompletableFuture.runAsync(() -> yard.spawn(new Yard.Sign(""))))
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withMessageContaining("executor()");
        assertThat(CompletableFuture.runAsync(() -> world.all(Yard.Sign.class))).failsWithin(Duration.ofMinutes(1));
        CompletableFuture.runAsync(() -> yard.executor().execute(() -> yard.spawn(new Yard.Sign(""))))
                .join();
        rig.step();

        assertThat(world.all(Yard.Sign.class)).hasSize(1);
    }

    @Test
    void anInstanceThatIsNotRunningSaysWhereToMoveTheCall() {
        assertThatThrownBy(() -> new Yard().spawn(new Yard.Sign(""))).hasMessageContaining("onCreate");
    }
}
