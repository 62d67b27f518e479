package dev.tickwire.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import dev.tickwire.testkit.Hall.Join;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunningTest {
    private static final Join ADA = new Join("Ada");

    private final RuntimeException bug = new ArithmeticException("a bug");
    private final TestServer server = TestServer.of(Hall.game().build());

    @Test
    void timeThatIsNoWholeTickAddsUp() {
        server.join(ADA);
        Hall hall = server.instance(Hall.class);
        long start = hall.tick();

        for (int i = 0; i < 1000; i++) server.advance(Duration.ofMillis(1));
        assertThat(hall.tick() - start).isEqualTo(60);
        server.tick();
        assertThat(hall.tick() - start).isEqualTo(61);
        server.advanceUntil(() -> hall.tick() == start + 121, Duration.ofSeconds(1));

        assertThatThrownBy(() -> server.advanceUntil(() -> false, Duration.ofSeconds(1)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("still false after PT1S");
        assertThatIllegalArgumentException().isThrownBy(() -> server.advance(Duration.ofMillis(-1)));
    }

    @Test
    void aQueryBetweenTicksSeesWhatTheTestHasJustMoved() {
        server.join(ADA);
        Hall hall = server.instance(Hall.class);
        Hall.Moth moth = hall.spawn(new Hall.Moth());
        assertThat(hall.world().near(Hall.Moth.class, 0, 0, 10)).containsExactly(moth);
        server.tick();

        moth.x = 500;
        assertThat(hall.world().near(Hall.Moth.class, 500, 0, 10)).containsExactly(moth);
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "join", "roll", "drop", "resume", "leave", "drain", "dispose"})
    void anExceptionInAHookOrACommandFailsTheTest(String culprit) {
        TestServer buggy = TestServer.of(Hall.game(hook -> {
                    if (hook.startsWith(culprit)) throw bug;
                })
                .build());

        assertThatThrownBy(() -> {
                    TestClient ada = buggy.join(ADA);
                    buggy.join(new Join("Bob")).leave();
                    ada.send("roll");
                    ada.drop();
                    ada.resume();
                    buggy.drain(Duration.ofMinutes(1));
                    buggy.close();
                })
                .isSameAs(bug);
    }

    @Test
    void anExceptionInATimerStopsTimeAtItsTickAndIsThrownOnce() {
        TestClient ada = server.join(ADA);
        Duration start = server.elapsed();
        server.instance(Hall.class).timers().after(Duration.ofSeconds(2), () -> {
            throw bug;
        });

        assertThatThrownBy(() -> server.advance(Duration.ofHours(1))).isSameAs(bug);
        assertThat(server.elapsed().minus(start)).isEqualTo(Duration.ofSeconds(2));
        server.advance(Duration.ofSeconds(1));
        assertThat(ada.status()).isEqualTo(Status.SEAT_LOST);
    }

    @Test
    void soDoesOneInAdmissionOrInTrackedWorkEvenIfItIsChecked() {
        IOException down = new IOException("the database is down");
        TestServer guarded = TestServer.of(Hall.game()
                .admission(applicant -> CompletableFuture.failedFuture(down))
                .build());
        assertThatThrownBy(() -> guarded.join(ADA)).isSameAs(down);

        server.join(ADA);
        server.instance(Hall.class).track(CompletableFuture.failedFuture(down));
        server.instance(Hall.class).track(CompletableFuture.failedFuture(bug));
        assertThatThrownBy(server::tick).isSameAs(down).hasSuppressedException(bug);
    }

    @Test
    void theGamesOwnCodeCannotMoveTime() {
        server.join(ADA);
        server.instance(Hall.class).timers().after(Duration.ZERO, server::tick);

        assertThatIllegalStateException().isThrownBy(server::tick).withMessageContaining("from the test itself");
    }

    @Test
    void askingForTheOneInstanceFailsUnlessThereIsOne() {
        assertThatIllegalStateException()
                .isThrownBy(() -> server.instance(Hall.class))
                .withMessageStartingWith("0 instances are running");
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void aSeedRepeatsARunByteForByte(Wire wire) {
        assertThat(play(wire, 1))
                .hasSizeGreaterThan(10)
                .isEqualTo(play(wire, 1))
                .isNotEqualTo(play(wire, 2));
    }

    private static List<String> play(Wire wire, long seed) {
        TestServer run =
                TestServer.builder(Hall.game().build()).wire(wire).seed(seed).start();
        TestClient ada = run.join(ADA);
        TestClient bob = run.join(new Join("Bob"));
        for (int round = 0; round < 5; round++) {
            bob.send("roll");
            ada.drop();
            ada.resume();
            ada.reload();
            run.advance(Duration.ofSeconds(1));
        }
        return ada.received();
    }
}
