package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Scheduled;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimerTest {
    private final Rig<Yard> rig = Rig.yard();
    private final Yard yard = rig.game;
    private final List<Long> ranOn = new ArrayList<>();

    @BeforeEach
    void startOnTickOne() {
        rig.join("Ada");
    }

    @Test
    void aDelayEndsOnTheFirstLaterTickByWhichItHasPassed() {
        for (int millis : new int[] {-5, 0, 50, 51, 1000}) yard.timers().after(Duration.ofMillis(millis), this::note);
        yard.timers().after(ChronoUnit.FOREVER.getDuration(), this::note);

        rig.step(100);

        assertThat(ranOn).containsExactly(2L, 2L, 2L, 3L, 21L);
    }

    @Test
    void aPeriodThatIsNoWholeNumberOfTicksDoesNotDrift() {
        yard.timers().every(Duration.ofMillis(70), this::note);

        rig.step(1400);

        assertThat(ranOn).hasSize(1000).startsWith(3L, 4L, 6L).endsWith(1401L);
    }

    @Test
    void aPeriodShorterThanATickRunsOnceInEach() {
        yard.timers().every(Duration.ofMillis(1), this::note);

        rig.step(3);

        assertThat(ranOn).containsExactly(2L, 3L, 4L);
        assertThatThrownBy(() -> yard.timers().every(Duration.ZERO, this::note)).hasMessageContaining("more than zero");
    }

    @Test
    void aTimerCanBeCancelledByItselfOrByOneDueOnTheSameTick() {
        List<Scheduled> timers = new ArrayList<>();
        timers.add(yard.timers().every(Duration.ofMillis(100), () -> {
            note();
            timers.forEach(Scheduled::cancel);
        }));
        timers.add(yard.timers().after(Duration.ofMillis(100), this::note));

        rig.step(10);

        assertThat(ranOn).containsExactly(3L);
    }

    @Test
    void aTickRunsCommandsThenTimersThenOnTick() {
        List<Integer> scores = new ArrayList<>();
        yard.whenTicked = () -> scores.add(yard.score);
        yard.timers().after(Duration.ZERO, () -> scores.add(yard.score++));
        rig.knock("Bob").command("count");

        rig.step();

        assertThat(scores).containsExactly(1, 2);
    }

    private void note() {
        ranOn.add(yard.tick());
    }
}
