package dev.tickwire.scenario;

import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static dev.tickwire.Sync.Role.Z;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.Arrival;
import dev.tickwire.Catalog;
import dev.tickwire.Entity;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.internal.wire.catalog.Position;
import dev.tickwire.internal.wire.catalog.Segment;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class MotionTest {
    static final class Sky extends Instance<Yard.Join, Bird> {
        @Override
        protected Bird onJoin(Arrival<Yard.Join> arrival) {
            return new Bird();
        }
    }

    static final class Bird extends Player {
        @Sync(as = X) @Range(min = -500, max = 500, decimals = 2) double east;
        @Sync(as = Y) @Range(min = 0, max = 9000) int row;
        @Sync(as = Z) double height;
    }

    static final class Kite extends Entity {
        @Catalog(maxSpeed = 100, tolerance = 2)
        @Sync(as = X) @Range(min = 0, max = 1000, decimals = 1) double x;
        @Sync(as = Y) @Range(min = 0, max = 1000, decimals = 1) double y;
    }

    private final Rig<Sky> rig = new Rig<>(
            Sky.class, new Sky(), builder -> builder.entities(Kite.class).tickRate(60));

    private CatalogGuest join() {
        CatalogGuest guest = rig.joinByCatalog("Ada");
        rig.step(2);
        return guest;
    }

    private Bird bird() {
        return rig.game.players().iterator().next();
    }

    @Test
    void straightFlightCostsSixBytesASendAndAHeartbeatEveryFiveSeconds() {
        Rig<Yard> yard = Rig.yard();
        CatalogGuest ada = yard.joinByCatalog("Ada");
        for (int i = 0; i < 100; i++) yard.game.spawn(new Yard.Ball(i, i));
        yard.game.whenTicked = () -> yard.game.world().all(Yard.Ball.class).forEach(ball -> {
            ball.x += 7.3;
            ball.y += 0.05;
        });
        yard.step(2);
        ada.frames.clear();
        yard.step(250);

        assertThat(ada.frames).hasSize(250);
        assertThat(ada.frames)
                .filteredOn(frame -> !frame.blocks().isEmpty())
                .extracting(Tick::tick)
                .containsExactly(103L, 203L);
        assertThat(ada.lastFrameBytes).isEqualTo(6);
        assertThat(ada.xs("Ball").get(0)).isCloseTo(252 * 7.3, within(0.051));
    }

    @Test
    void anyPathIsFollowedWithinHalfAStepOnEachOfThreeAxesThoughFramesAreSkipped() {
        CatalogGuest ada = join();
        Bird bird = bird();
        SplittableRandom random = new SplittableRandom(5);
        double[] pace = new double[3];
        for (int tick = 0; tick < 6000; tick++) {
            if (random.nextInt(40) == 0)
                Arrays.setAll(
                        pace,
                        axis -> random.nextInt(3) == 0
                                ? 0
                                : Math.scalb(random.nextDouble(-1, 1), random.nextInt(-12, 10)));
            pace[0] *= 0.999;
            bird.east = Math.max(-600, Math.min(600, bird.east + pace[0]));
            bird.row = Math.floorMod(bird.row + (int) pace[1], 9001);
            bird.height += pace[2];
            ada.ready = random.nextInt(4) > 0;
            rig.step();
            if (!ada.ready || rig.game.tick() % 3 != 0) continue;
            double[] shown = CatalogGuest.positionOf(ada.me(), rig.game.tick());
            assertThat(shown[0]).isCloseTo(Math.max(-500, Math.min(500, bird.east)), within(0.005));
            assertThat(Math.round(shown[1])).isEqualTo(bird.row);
            assertThat(shown[2]).isCloseTo(bird.height, within(0.05));
        }
        assertThat(ada.segments()).hasSizeBetween(200, 1500).allMatch(segment -> segment.epoch() == 0);
        assertThat(ada.me().archetype().position().names())
                .extracting(Position.Axis::name, Position.Axis::whole)
                .containsExactly(tuple("east", false), tuple("row", true), tuple("height", false));
    }

    @Test
    void anObjectThatStopsIsPutExactlyWhereItIsAndThenCostsNothing() {
        CatalogGuest ada = join();
        for (int tick = 0; tick < 30; tick++) {
            bird().east += 1.01;
            rig.step();
        }
        rig.step(600);

        assertThat(ada.segments()).extracting(Segment::t0).containsExactly(6L, 36L);
        assertThat(ada.segments().get(1).velocity()).containsOnly(0);
        assertThat(ada.segments().get(1).position()[0]).isCloseTo(30.3, within(1e-9));
    }

    @Test
    void aTeleportOrAStepPastTheTopSpeedRaisesTheEpochAndLeavesNoVelocity() {
        CatalogGuest ada = join();
        Kite kite = rig.game.spawn(new Kite());
        rig.step(3);
        for (double step : new double[] {1, 5, 5.5}) {
            kite.x += step;
            rig.step(3);
        }
        kite.x += 1;
        rig.game.world().teleport(kite);
        rig.step(3);

        assertThat(ada.segments())
                .extracting(Segment::t0, Segment::epoch, segment -> segment.velocity()[0] != 0)
                .containsExactly(tuple(12L, 0, true), tuple(15L, 1, false), tuple(18L, 2, false));
    }

    @Test
    void aTeleportThatLeavesTheWholeViewBehindIsAReset() {
        Rig<Yard> yard = Rig.yard(builder -> builder.view(View.radius(100)));
        CatalogGuest ada = yard.joinByCatalog("Ada");
        Yard.Kid kid = yard.game.kid("Ada");
        for (int x : new int[] {50, 2050, 4050}) yard.game.spawn(new Yard.Ball(x, 0));
        yard.step();

        kid.x = 2000;
        yard.step();
        assertThat(ada.lastFrame().has(Tick.RESET)).isFalse();
        kid.x = 4000;
        yard.game.world().teleport(kid);
        yard.step();

        assertThat(ada.lastFrame().flags()).isEqualTo(Tick.RESET | Tick.VIEW_COMPLETE);
        assertThat(ada.xs("Ball")).containsExactly(4050.0);
        assertThat(ada.xs("player")).containsExactly(4000.0);
        assertThat(ada.all("instance")).hasSize(1);
    }
}
