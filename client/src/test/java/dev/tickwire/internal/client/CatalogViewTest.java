package dev.tickwire.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.client.Extras;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Grid;
import dev.tickwire.internal.wire.catalog.CatalogWriter;
import dev.tickwire.internal.wire.catalog.DebugInfo;
import dev.tickwire.internal.wire.catalog.Tick;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a client shows of the catalog wire's frames. */
class CatalogViewTest {
    private final CatalogScript script = new CatalogScript().seat();
    private final Session session = script.session;
    private final List<String> calls = new ArrayList<>();

    @Test
    void fieldsLookAsOnThePackedWireAndOneOfAnUnknownCodecIsSkipped() {
        script.play(new Harbour(6, 0).enter("Boat", 7, boat("020105" + "0032")));

        assertThat(session.latest().entities("Boat").get(0))
                .hasToString("Boat{cargo=[{open=true, tons=5}, {open=false, tons=50}], east=101.5, heading=4.712,"
                        + " hull={depth=0.3, name=Ark}, id=7, row=202, since=-10, wind={x=0.3, y=-0.7}}");
    }

    @Test
    void whatMovesIsMadeAnewEachFrameAndTheRestIsShared() {
        GameView before = script.play(
                        new Harbour(4, 0).enter("Boat", 7, boat("00")).enter("Buoy", 8))
                .session
                .latest();

        GameView after = script.play(new Harbour(8, 0)).session.latest();

        assertThat(before.entities("Boat").get(0).getDouble("east")).isEqualTo(101);
        assertThat(after.entities("Boat").get(0).getDouble("east")).isEqualTo(102);
        assertThat(after.entities("Boat").get(0).key())
                .isEqualTo(before.entities("Boat").get(0).key());
        assertThat(after.entities("Buoy").get(0))
                .isSameAs(before.entities("Buoy").get(0));
    }

    @Test
    void aListWithTooManyItemsIsRefused() {
        script.play(new Harbour(1, 0).enter("Boat", 7, boat("04")));

        assertThat(script.closing()).startsWith("1007").endsWith("cargo: 4 items are over the cap of 3");
    }

    @Test
    void theClockGoesOnPastTheWrapOfTheServersTick() {
        CatalogScript late = new CatalogScript();
        late.receive(Harbour.welcome(CatalogWriter.write(Harbour.CATALOG), 1, 0xffff_fffeL));

        late.play(new Harbour(3 - Harbour.SEATED_TICK, 0).seat());

        assertThat(late.session.latest().tick()).isEqualTo(5);
    }

    @Test
    void aResetKeepsOnlyTheOwnPlayersIdentity() {
        script.play(new Harbour(1, 0).enter("Buoy", 8).enter("player", 3));
        long key = session.latest().me().key();
        for (String type : List.of("Buoy", "player")) {
            session.onAppear(type, object -> calls.add("appear " + object.getInt("id")));
            session.onGone(type, object -> calls.add("gone " + object.getInt("id")));
        }
        calls.clear();

        script.play(new Harbour(2, Tick.RESET).enter("Buoy", 8).seat());

        assertThat(calls).containsExactly("gone 8", "gone 3", "appear 8");
        assertThat(session.latest().me().key()).isEqualTo(key);
        assertThat(session.latest().extras().isReset()).isTrue();
        assertThat(session.latest().extras().anomalies()).isZero();
    }

    @Test
    void recordsThatMakeNoSenseAreCountedAndEndNothing() {
        script.play(new Harbour(1, 0).enter("Buoy", 8).leave("Buoy", 9));
        session.onGone("Buoy", buoy -> calls.add("gone " + buoy.getInt("id")));

        script.play(new Harbour(2, 0).enter("player", 8).leave("player", Harbour.OWN_NET_ID));

        assertThat(calls).containsExactly("gone 8");
        assertThat(session.latest().extras().anomalies()).isEqualTo(2);
        assertThat(session.latest().players())
                .extracting(player -> player.getInt("id"))
                .containsExactly(2, 8);
    }

    @Test
    void anUnknownBlockIsSkippedAndEachListenerGetsItsOwnBytes() {
        session.onBytes(7, bytes -> bytes[0] = 0);
        session.onBytes(7, bytes -> calls.add(Arrays.toString(bytes)));
        session.onBytes(8, bytes -> calls.add("another type"));

        script.receive(HexFormat.of().parseHex("02" + "e9030000" + "f1" + "4202ffff" + "7f03070102"));

        assertThat(calls).containsExactly("[1, 2]");
        assertThat(session.latest().tick()).isEqualTo(1);
    }

    @Test
    void flagsAreEachFramesOwnAndThePeriodLasts() {
        Extras first = session.latest().extras();
        Extras slow = script.play(new Harbour(1, Tick.OVERLOAD | Tick.PERIOD))
                .session
                .latest()
                .extras();
        Extras next = script.play(new Harbour(2, 0)).session.latest().extras();

        assertThat(List.of(first, slow, next))
                .extracting(extras -> extras.isViewComplete() + " " + extras.isOverloaded() + " "
                        + extras.tickPeriod().toMillis())
                .containsExactly("true false 50", "false true 80", "false false 80");
    }

    @Test
    void aGridIsFrozenWithItsViewAndEmptiedByAReset() {
        Grid empty = session.latest().extras().grid("traffic");
        script.play(new Harbour(1, 0).with(frame -> {
            frame.writer.aggregate(Harbour.CATALOG.grids().get(0), true);
            frame.writer.cell(9);
            frame.out.varu(300);
            frame.out.varu(1);
        }));
        Grid grid = script.play(new Harbour(2, 0)).session.latest().extras().grid("traffic");
        script.play(new Harbour(3, Tick.RESET).seat());

        assertThat(List.of(grid.origin().x(), grid.origin().y(), grid.cellSize(), grid.columns(), grid.rows()))
                .isEqualTo(List.of(-10.0, 0.0, 10.0, 4, 3));
        assertThat(List.of(grid.count("Boat", 1, 2), grid.count("player", 1, 2), grid.count("Boat", 2, 1)))
                .containsExactly(300L, 1L, 0L);
        assertThat(empty.count("Boat", 1, 2)).isZero();
        assertThat(session.latest().extras().grid("traffic").count("Boat", 1, 2))
                .isZero();
        assertThatThrownBy(() -> grid.count("Buoy", 0, 0)).hasMessageContaining("[Boat, player]");
        assertThatThrownBy(() -> grid.count("Boat", 4, 0)).hasMessageContaining("4 by 3");
        assertThatThrownBy(() -> session.latest().extras().grid("fish")).hasMessageContaining("[traffic]");
    }

    @Test
    void statsAndDebugLastUntilTheNext() {
        DebugInfo.Window window = new DebugInfo.Window(List.of(-1, 4, 0), 2, List.of(0L, 2L));
        script.play(new Harbour(1, 0).with(frame -> {
            frame.writer.stats(Harbour.CATALOG, (metric, label) -> metric.idx() + label);
            frame.writer.debug(new DebugInfo.Cells(List.of(0.0, 1.0, 0.0), 8, List.of(3L, 4L, 1L)));
            frame.writer.debug(new DebugInfo.Sphere(0, List.of(1.0, 2.0, 0.0), 50, 5, 0, window));
        }));

        Extras extras = script.play(new Harbour(2, 0)).session.latest().extras();

        assertThat(extras.stats())
                .hasSize(5)
                .containsEntry("typhon.archetype.entities[Buoy]", 4.0)
                .containsEntry("fog", 32.0);
        assertThat(extras.debug())
                .hasToString(
                        "{cells={cellSize=8.0, columns=3, origin={x=0.0, y=1.0, z=0.0}, rows=4}, view={centre={x=1.0,"
                                + " y=2.0, z=0.0}, delivered=[{x=0, y=5, z=0}], radius=50.0, shape=sphere, slack=5.0}}");
    }

    private static Map<String, ?> boat(String cargoHex) {
        return Map.of(
                "cargo",
                HexFormat.of().parseHex(cargoHex),
                "hull.depth",
                0.3,
                "hull.name",
                "Ark",
                "heading",
                -Math.PI / 2,
                "since",
                Harbour.SEATED_TICK - 10,
                "wind",
                List.of(0.3, -0.7));
    }
}
