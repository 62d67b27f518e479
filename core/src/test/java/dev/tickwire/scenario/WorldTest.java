package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Entity;
import dev.tickwire.Sync;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.scenario.Yard.Ball;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WorldTest {
    private final Rig<Yard> rig = Rig.yard();
    private final Yard yard = rig.game;
    private Guest ada;

    @BeforeEach
    void start() {
        ada = rig.join("Ada");
    }

    @Test
    void aLoopPassesOverWhatItDestroysAndEndsBeforeWhatItSpawns() {
        List<Ball> balls = IntStream.range(0, 200)
                .mapToObj(i -> yard.spawn(new Ball(i, 0)))
                .toList();
        Collection<Ball> live = yard.world().all(Ball.class);
        List<Double> visited = new ArrayList<>();

        for (Ball ball : live) {
            visited.add(ball.x);
            yard.destroy(ball);
            yard.destroy(balls.get((int) ball.x + 1));
            yard.spawn(new Ball(1000 + ball.x, 0));
        }

        assertThat(visited)
                .isEqualTo(IntStream.range(0, 100).mapToObj(i -> i * 2.0).toList());
        assertThat(live).hasSize(100).extracting(ball -> ball.x - 1000).isEqualTo(visited);
    }

    @Test
    void aStreamMayDestroyAsItGoes() {
        Ball first = yard.spawn(new Ball(1, 0));
        Ball second = yard.spawn(new Ball(2, 0));

        List<Ball> seen = yard.world().all(Ball.class).stream()
                .peek(ball -> yard.destroy(second))
                .toList();

        assertThat(seen).containsExactly(first);
    }

    @Test
    void nearGoesByTheFirstQuerysPositionsButSeesSpawnsAndDestroysAtOnce() {
        Ball mover = yard.spawn(new Ball(3, 4));
        Ball doomed = yard.spawn(new Ball(1, 1));
        yard.spawn(new Ball(3, 4.01));
        assertThat(yard.world().near(Ball.class, 0, 0, 5)).containsExactlyInAnyOrder(mover, doomed);

        mover.x = 900;
        yard.destroy(doomed);
        Ball fresh = yard.spawn(new Ball(0, 5));
        assertThat(yard.world().near(Ball.class, 0, 0, 5)).containsExactlyInAnyOrder(mover, fresh);

        rig.step();
        assertThat(yard.world().near(Entity.class, 0, 0, 5)).containsExactlyInAnyOrder(fresh, yard.kid("Ada"));
        assertThat(yard.world().near(Ball.class, 0, 0, 5)).containsExactly(fresh);
    }

    @Test
    void aSubclassIsSentAsTheListedClassUnlessItAddsState() {
        class Bouncy extends Ball {
            Bouncy() {
                super(7, 0);
            }
        }
        @SuppressWarnings("unused") // Tickwire finds the field by reflection.
        class Striped extends Bouncy {
            @Sync int stripes;
        }

        yard.spawn(new Bouncy());
        rig.step();

        assertThat(ada.each("Ball", "x")).containsExactly(7.0);
        assertThatThrownBy(() -> yard.spawn(new Striped()))
                .hasMessageContaining("Striped.stripes is unknown to clients");
    }

    @Test
    void aSpawnThatCannotBeMadeNamesTheFix() {
        class Kite extends Entity {}
        Ball ball = yard.spawn(new Ball(0, 0));

        assertThatThrownBy(() -> yard.spawn(new Kite())).hasMessageContaining("Add entities(Kite.class)");
        assertThatThrownBy(() -> yard.spawn(ball)).hasMessageContaining("already in a world");
    }

    @Test
    void oneInstanceCannotDestroyOrReferToAnothersEntity() {
        Rig<Yard> other = Rig.yard();
        other.join("Bob");
        Ball foreign = other.game.spawn(new Ball(0, 0));

        yard.kid("Ada").favourite = foreign;
        yard.destroy(foreign);
        rig.step();

        assertThat(ada.me()).containsEntry("favourite", 0);
        assertThat(other.game.world().contains(foreign)).isTrue();
        assertThat(yard.world().contains(foreign)).isFalse();
    }

    @Test
    void theMillionAndFirstObjectIsRefused() {
        for (int i = 1; i < 1_000_000; i++) yard.spawn(new Yard.Sign(""));

        assertThatThrownBy(() -> yard.spawn(new Yard.Sign(""))).hasMessageContaining("maxObjects of 1000000");
    }

    @Test
    void eachInstancesRandomNumbersAreItsOwnAndEven() {
        RandomGenerator random = Engine.unguessableRandom();

        assertThat(random.longs(10_000).distinct().count()).isEqualTo(10_000);
        assertThat(random.doubles(100_000).average().orElseThrow()).isBetween(0.49, 0.51);
        assertThat(Engine.unguessableRandom().nextLong())
                .isNotEqualTo(Engine.unguessableRandom().nextLong());
    }
}
