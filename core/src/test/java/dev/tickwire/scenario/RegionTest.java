package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Identity;
import dev.tickwire.View;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.catalog.DebugInfo;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RegionTest {
    private final Rig<Yard> rig =
            Rig.yard(builder -> builder.view(View.radius(100).orClientRegion(1000)));

    private static CatalogGuest joinAmongBalls(Rig<Yard> rig, double... xs) {
        CatalogGuest guest = rig.joinByCatalog("Ada", Identity.anonymous().withDebug(), new Wishes(false, false, true));
        for (double x : xs) rig.game.spawn(new Yard.Ball(x, 10));
        rig.game.spawn(new Yard.Sign("everywhere"));
        rig.step();
        return guest;
    }

    @Test
    void aRegionReplacesTheRadiusForItsOwnClientAlone() {
        CatalogGuest ada = joinAmongBalls(rig, 50, 1990, 2010, 2390, 2410);
        Guest bob = rig.join("Bob");
        assertThat(ada.xs("Ball")).containsExactly(50.0);

        ada.see(2000, -50, 2400, 100, 2200, 20, 2400, -50, 2000, 100);
        rig.step();

        assertThat(ada.xs("Ball")).containsExactly(2010.0, 2390.0);
        assertThat(ada.all("Sign")).hasSize(1);
        assertThat(ada.all("player")).containsExactly(ada.me());
        assertThat(ada.mirror().self().lastSeq()).isEqualTo(1);
        assertThat(bob.each("Ball", "x")).containsExactly(50.0);
    }

    @Test
    void aRegionNarrowsAViewOfEverythingToo() {
        Rig<Yard> open = Rig.yard(builder -> builder.view(View.everything().orClientRegion(1000)));
        CatalogGuest ada = joinAmongBalls(open, 50, 2010, 2190);
        assertThat(ada.all("Ball")).hasSize(3);

        ada.see(2000, 0, 2200, 0, 2000, 100);
        open.game.spawn(new Yard.Ball(3000, 10));
        open.step(2);

        assertThat(ada.xs("Ball"))
                .as("the one that was held is within the margin")
                .containsExactly(2010.0, 2190.0);
    }

    @Test
    void anObjectLeavesOnlyBeyondAMargin() {
        CatalogGuest ada = joinAmongBalls(rig, 2500);
        Yard.Ball ball = rig.game.world().all(Yard.Ball.class).iterator().next();
        ada.see(2000, -400, 2600, -400, 2600, 400, 2000, 400);
        List<Integer> held = new ArrayList<>();
        for (double x : new double[] {2601, 2599, 2649, 2651, 2601}) {
            ball.x = x;
            rig.step();
            held.add(ada.all("Ball").size());
        }
        assertThat(held).containsExactly(0, 1, 1, 0, 0);
    }

    @Test
    void aRegionThatIsTooWideIsShrunkAboutItsMiddle() {
        CatalogGuest ada = joinAmongBalls(rig, 2090, 2110, 2890, 2910);
        ada.see(1700, -590, 3300, -590, 3300, 610, 1700, 610);
        rig.step();

        assertThat(ada.xs("Ball")).containsExactly(2110.0, 2890.0);
        DebugInfo.Region shape = (DebugInfo.Region)
                ada.lastFrame().blocks(Tick.Debug.class).get(0).parts().get(0);
        assertThat(shape.vertices())
                .containsExactly(
                        List.of(2100.0, -290.0),
                        List.of(2900.0, -290.0),
                        List.of(2900.0, 310.0),
                        List.of(2100.0, 310.0));
        assertThat(shape.held()).isEqualTo(5);
        assertThat(shape.window().rows().stream().mapToInt(Long::bitCount).sum())
                .isEqualTo(6 * 4);
    }

    @Test
    void aRegionWithNoAreaIsRefusedAndTheOneBeforeItStays() {
        CatalogGuest ada = joinAmongBalls(rig, 2010);
        ada.see(2000, 0, 2200, 0, 2000, 100);
        rig.step();
        ada.see(0, 0, 100, 0, 0, 100);
        ada.see(10, 30, 20, 60, 70, 210);
        ada.see(5, 5, 5, 5, 5, 5);
        rig.step();

        assertThat(ada.refusals()).containsExactly(new Tick.Ack(3, 3), new Tick.Ack(4, 3));
        assertThat(ada.xs("Ball")).containsExactly(2010.0);
    }

    @Test
    void regionsComeAtFiveASecondAndOnlyWhereTheGameOffersThem() {
        CatalogGuest ada = joinAmongBalls(rig);
        for (int i = 0; i < 6; i++) ada.see(0, 0, 100, 0, 0, 100);
        rig.step();

        assertThat(ada.refusals()).containsExactly(new Tick.Ack(6, 1));
        assertThat(Rig.yard().catalog.catalog().commands()).noneMatch(command -> command.idx() == 0);
    }

    @Test
    void debugGivesTheCellsOnceAndTheSphereWhenItMoves() {
        CatalogGuest ada = joinAmongBalls(rig);
        rig.game.kid("Ada").x = 40;
        rig.step(5);

        List<DebugInfo> parts = ada.blocks(Tick.Debug.class).stream()
                .flatMap(block -> block.parts().stream())
                .toList();
        assertThat(parts)
                .hasSize(3)
                .first()
                .isEqualTo(new DebugInfo.Cells(List.of(0.0, 0.0, 0.0), 125, List.of(40L, 40L, 1L)));
        assertThat((DebugInfo.Sphere) parts.get(2))
                .extracting(DebugInfo.Sphere::centre, DebugInfo.Sphere::radius, DebugInfo.Sphere::slack)
                .containsExactly(List.of(40.0, 0.0, 0.0), 100.0, 10.0);
    }
}
