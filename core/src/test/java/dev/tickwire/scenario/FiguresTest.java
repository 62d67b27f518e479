package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.Stat;
import dev.tickwire.View;
import dev.tickwire.internal.replication.Wishes;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** AGG and STATS. */
class FiguresTest {
    static final class Mine extends Instance<Yard.Join, Miner> {
        @Stat(unit = "t", counter = true)
        long dug = (1L << 60) + 7;

        @Stat
        double depth = Double.NaN;

        Runnable whenTicked = () -> {};

        @Override
        protected Miner onJoin(Arrival<Yard.Join> arrival) {
            return new Miner(-arrival.fields().name().length());
        }

        @Override
        protected void onTick(double dt) {
            whenTicked.run();
        }
    }

    static final class Miner extends Player {
        @Stat(unit = "coins")
        final int debt;

        Miner(int debt) {
            this.debt = debt;
        }
    }

    @Test
    void aGridCountsWhatIsOutOfViewAndFollowsItThroughSkippedFrames() {
        Rig<Yard> rig =
                Rig.yard(builder -> builder.view(View.radius(10)).grid("map", 1000, Yard.Kid.class, Yard.Ball.class));
        CatalogGuest ada = rig.joinByCatalog("Ada");
        Catalog.Grid grid = ada.catalog.grids().get(0);
        assertThat(grid).isEqualTo(new Catalog.Grid(0, "map", List.of(0.0, 0.0), 1000, List.of(5, 5), List.of(0, 3)));
        assertThat(ada.mirror().counts(grid)).isEqualTo(Map.of(0, List.of(0L, 1L)));

        Yard.Ball ball = rig.game.spawn(new Yard.Ball(5000, 1000));
        rig.game.spawn(new Yard.Ball(4000, 1999));
        rig.step(5);
        assertThat(ada.lastFrame().blocks())
                .containsExactly(new Tick.Aggregate(grid, false, Map.of(9, List.of(2L, 0L))));

        ada.ready = false;
        ball.x = 0;
        rig.step(10);
        ball.y = 5000;
        rig.step(10);
        ada.ready = true;
        CatalogGuest bob = rig.joinByCatalog("Bob");
        rig.step(40);

        Map<Integer, List<Long>> expected = Map.of(0, List.of(0L, 2L), 9, List.of(1L, 0L), 20, List.of(1L, 0L));
        assertThat(ada.mirror().counts(grid)).isEqualTo(expected);
        assertThat(bob.mirror().counts(grid)).isEqualTo(expected);
        assertThat(bob.blocks(Tick.Aggregate.class))
                .extracting(Tick.Aggregate::reset)
                .containsExactly(true);
    }

    @Test
    void statsTellOfTheInstanceTheSessionAndTheGameOnceASecond() {
        Rig<Mine> rig = new Rig<>(Mine.class, new Mine(), builder -> builder);
        rig.game.whenTicked = () -> rig.nanos += rig.game.tick() == 30 ? 8_000_000 : 2_000_000;
        CatalogGuest ada = rig.joinByCatalog("Ada", Identity.anonymous(), new Wishes(true, true, false));
        rig.joinByCatalog("Robert");
        ada.ready = false;
        rig.step(3);
        ada.ready = true;
        rig.step(35);
        int frameWithStats = ada.lastFrameBytes;
        rig.step(20);

        assertThat(ada.blocks(Tick.Stats.class)).hasSize(3);
        assertThat(ada.mirror().metrics())
                .containsOnly(
                        Map.entry("typhon.tick.p50", List.of(2.0)),
                        Map.entry("typhon.tick.p99", List.of(8.0)),
                        Map.entry("typhon.archetype.entities", List.of(1.0, 2.0)),
                        Map.entry("typhon.sessions", List.of(2.0)),
                        Map.entry("typhon.net.outBytesPerSec", List.of(frameWithStats + 3 * 6.0)),
                        Map.entry("typhon.session.outBytesPerSec", List.of(frameWithStats + 6.0)),
                        Map.entry("typhon.session.skippedFrames", List.of(3.0)),
                        Map.entry("typhon.session.droppedCommands", List.of(0.0)),
                        Map.entry("debt", List.of(-3.0)),
                        Map.entry("depth", List.of(0.0)),
                        Map.entry("dug", List.of(7.0)));
    }
}
