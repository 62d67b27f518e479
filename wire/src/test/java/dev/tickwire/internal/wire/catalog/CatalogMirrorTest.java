package dev.tickwire.internal.wire.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogMirrorTest {
    private static final String LEDGER_7_ENTERS = " 01 0f 03 01 01 07 01000000 05 090909 00 00 00";
    private static final String LEDGER_7_LEAVES = " 01 07 03 00 00 00 01 01 07";
    private static final String BUOY_7_ENTERS = " 01 16 01 01 01 07 000080 000080 0100 00 0000 00000000 00 00 00";

    private final CatalogMirror mirror = new CatalogMirror(Vectors.SINK);
    private final List<String> heard = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "2, 01 0c 03 00 00 01 01 08 01 06 090909 00, a state for one that isn't held",
        "2, 01 10 01 00 01 01 07 000080 000080 0100 00 00 00, a segment under another archetype",
        "2, 01 07 01 00 00 00 01 01 07, a leave under another archetype",
        "2, 01 0f 03 01 01 00 01000000 05 090909 00 00 00, an enter of netId 0",
        "1, '', a tick that doesn't rise"
    })
    void anAnomalyIsCountedAndChangesNothing(int tick, String blocks, String what) {
        apply(1, 0, LEDGER_7_ENTERS);

        apply(tick, 0, blocks);

        assertThat(mirror.anomalies()).as(what).isOne();
        assertThat(mirror.entities()).containsOnlyKeys(7L);
        assertThat(mirror.entities().get(7L).values()).isEqualTo(Map.of("owner", 1L, "amount", 5L));
    }

    @Test
    void anEnterReplacesTheHolderOfItsNetId() {
        apply(0, 0, LEDGER_7_ENTERS);
        apply(1, 0, BUOY_7_ENTERS);

        assertThat(heard).containsExactly("Ledger entered", "Ledger left", "Buoy entered");
        assertThat(mirror.anomalies()).isOne();
    }

    @Test
    void eventsSeeTheFramesEntersAndThoseAboutToLeave() {
        apply(1, 0, LEDGER_7_ENTERS);
        heard.clear();

        apply(2, 0, LEDGER_7_LEAVES + " 02 03 01 10 00" + BUOY_7_ENTERS.replace("01 07", "01 08"));

        assertThat(heard).containsExactly("Buoy entered", "Chat among [7, 8]", "Ledger left");
    }

    @Test
    void aResetMayGoBackInTime() {
        apply(9, 0, LEDGER_7_ENTERS);
        apply(1, Tick.RESET, LEDGER_7_ENTERS);

        assertThat(heard).containsExactly("Ledger entered", "resetting [7]", "Ledger entered");
        assertThat(mirror.anomalies()).isZero();
    }

    @Test
    void unknownBlocksFlagsAndDebugPartsArePassedOver() {
        apply(1, 0xf0, "55 02 ffff  06 07 02 01 ff 80 02 09 00" + LEDGER_7_ENTERS);

        assertThat(mirror.entities()).containsOnlyKeys(7L);
    }

    @Test
    void ownerValuesLastOnlyWhileControlDoes() {
        String owns = "03 08 02 09 0500 02 01 2a00";
        apply(1, 0, owns + " 03 05 02 09 0600 00");
        assertThat(mirror.self().values()).containsEntry("pin", 42L);

        for (String other : List.of("03 05 02 0a 0700 00", "03 05 01 09 0700 00", "03 05 00 00 0700 00")) {
            apply(2, 0, owns + other);
            assertThat(mirror.self().values()).isEmpty();
            assertThat(mirror.self().lastSeq()).isEqualTo(7);
        }
    }

    @Test
    void aGridsResetEmptiesItsOtherCells() {
        apply(1, 0, "04 06 00 00 01 03 01 02  04 06 00 ff 01 04 05 06");

        assertThat(mirror.counts(Vectors.SINK.grid(0))).isEqualTo(Map.of(4, List.of(5L, 6L)));
    }

    @Test
    void aTrackNeverBlendsAcrossATeleportAndForgetsItsOldestSegment() {
        Track track = new Track(Vectors.SINK.archetype(1).position(), at(0, 10, 0), 3);
        track.add(at(8, 14, 0));
        track.add(at(100, 16, 1));
        assertThat(List.of(x(track, 10), x(track, 15), x(track, 16))).containsExactly(1.0, 8.0, 100.0);

        track.add(at(101, 17, 1));

        assertThat(x(track, 10)).isEqualTo(8);
    }

    private static Segment at(double x, long t0, int epoch) {
        return new Segment(new double[] {x, 0}, new double[2], t0, epoch);
    }

    private static double x(Track track, long tick) {
        double[] position = new double[2];
        track.sample(tick, 0.5, position, new double[2]);
        return position[0];
    }

    private void apply(int tick, int flags, String blocks) {
        byte[] frame = Vectors.bytes("02 %02x000000 %02x %s".formatted(tick, flags, blocks));
        mirror.apply((Tick) MessageReader.fromServer(Vectors.SINK, frame), new CatalogMirror.Listener() {
            @Override
            public void resetting() {
                heard.add("resetting " + mirror.entities().keySet());
            }

            @Override
            public void entered(CatalogMirror.Held entity) {
                heard.add(entity.archetype().name() + " entered");
            }

            @Override
            public void event(Tick.Event event) {
                heard.add(event.type().name() + " among " + mirror.entities().keySet());
            }

            @Override
            public void left(CatalogMirror.Held entity) {
                heard.add(entity.archetype().name() + " left");
            }
        });
    }
}
