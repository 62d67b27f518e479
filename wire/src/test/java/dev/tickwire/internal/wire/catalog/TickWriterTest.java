package dev.tickwire.internal.wire.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.tickwire.internal.wire.catalog.Catalog.Archetype;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The bytes of frames, which the vectors leave open. */
class TickWriterTest {
    private final Catalog demo = CatalogReader.read(Vectors.DEMO.getBytes(UTF_8));
    private final Archetype ship = demo.archetype(0);
    private final ByteWriter out = new ByteWriter();
    private final TickWriter writer = new TickWriter(out);

    @Test
    void theProtocolsExampleHasItsBytes() {
        Map<String, Object> values = Map.of("team", 2L, "lit", true, "mode", 5L, "hp", 128 / 255.0);
        writer.begin(70000, Tick.VIEW_COMPLETE, 0);
        writer.enter(ship, 5);
        ship.position().write(out, new double[] {100.5, 200}, new double[] {0.25, -0.5}, 69999, 0);
        ship.enter().write(out, values);
        ship.groups().get(0).section().write(out, values);
        writer.leave(ship, 7);
        writer.leave(ship, 300);

        Tick.Entities block = (Tick.Entities) sent(
                        demo,
                        "02 70110100 01  01 19 00  01 01 05"
                                + " 2019 0032 0001 00fe 6f11 00  02 0b 80  00 00  01 02 07 a402")
                .blocks()
                .get(0);

        Segment segment = new Segment(new double[] {100.5, 200}, new double[] {0.25, -0.5}, 69999, 0);
        assertThat(block.enters()).usingRecursiveComparison().isEqualTo(List.of(new Tick.Enter(5, segment, values)));
        assertThat(block.leaves()).containsExactly(7L, 300L);
    }

    @Test
    void everyOtherBlockHasItsBytes() {
        Catalog sink = Vectors.SINK;
        writer.begin(1, Tick.OVERLOAD | Tick.PERIOD, 75_000);
        writer.self(sink.archetype(2), 300, 7, 2);
        sink.archetype(2).ownerGroups().get(1).section().write(out, Map.of("vault", true, "pin", 258));
        writer.ack(6, Tick.Ack.REJECTED);
        writer.ack(7, 200);
        writer.event(sink.event(16));
        sink.event(16).section().write(out, Map.of("text", "\uFEFF"));
        writer.aggregate(sink.grid(0), true);
        for (int cell : List.of(3, 255)) {
            writer.cell(cell);
            out.varu(1);
            out.varu(2);
        }
        double[] means = {Double.NaN, 1e9, Double.NEGATIVE_INFINITY};
        writer.stats(sink, (metric, label) -> metric.idx() == 2 ? means[label] : metric.counter() ? 0x1p32 + 5 : 1);
        writer.source(9, true, 513);
        writer.ext(128);
        out.raw(new byte[] {1, 2});

        Tick frame = sent(
                sink,
                "02 01000000 0c f8240100  03 09 02 ac02 0700 02 01 0201  07 07 02 0600 02 0700 c8"
                        + " 02 06 01 10 03 efbbbf  04 0a 00 01 02 03 01 02 fb01 01 02"
                        + " 05 0c 003c 0000 ff7b fffb ff 05 0100  08 06 01 0900 01 0102  7f 04 8001 0102");

        assertThat(frame.periodUs()).isEqualTo(75_000);
        assertThat(frame.blocks(Tick.Events.class).get(0).events().get(0).values())
                .containsEntry("text", "\uFEFF");
        assertThat(frame.blocks()).contains(new Tick.Sources(List.of(new Tick.Source(9, true, 513))));
        assertThat(frame.blocks().get(6)).usingRecursiveComparison().isEqualTo(new Tick.Ext(128, new byte[] {1, 2}));
    }

    @Test
    void aRegionHasItsBytes() {
        DebugInfo.Window window = new DebugInfo.Window(List.of(-1, 0, 1), 2, List.of(0L, 1L, 2L, 3L));
        DebugInfo region =
                new DebugInfo.Region(DebugInfo.THREE_DIMENSIONAL, 3, List.of(List.of(0.0, 1.0, 2.0)), 5, 6, window);
        writer.begin(1, 0, 0);
        writer.debug(region);

        Tick frame = sent(
                demo,
                "02 01000000 00  06 28 80 26  02 02 03 01"
                        + " 0000000000000000 000000000000f03f 0000000000000040  05 06  01 00 02 02 00 01 02 03");

        assertThat(frame.blocks()).containsExactly(new Tick.Debug(List.of(region)));
    }

    @Test
    void netIdsInAnyOrderAndNumberComeBack() {
        Random random = new Random(1);
        for (int count : List.of(1, 127, 128, 129, 16_383, 16_384, 20_000)) {
            List<Long> rising = LongStream.rangeClosed(1, count).boxed().toList();
            List<Long> mixed = random.longs(count, 0, 1L << 32).boxed().toList();
            for (List<Long> netIds : List.of(rising, mixed)) {
                out.clear();
                writer.begin(1, 0, 0);
                netIds.forEach(netId -> writer.leave(ship, netId));
                writer.end();

                Tick frame = (Tick) MessageReader.fromServer(demo, out.toBytes());

                assertThat(frame.blocks(Tick.Entities.class).get(0).leaves()).isEqualTo(netIds);
            }
        }
    }

    @Test
    void aFrameOfCodesAllocatesNothingPerValue() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        writeShips(10_000);

        long before = threads.getCurrentThreadAllocatedBytes();
        writeShips(10_000);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
    }

    private void writeShips(int count) {
        double[] vector = {1, 2};
        List<CatalogField> fields = ship.groups().get(0).section().fields();
        out.clear();
        writer.begin(1, 0, 0);
        for (int netId = 1; netId <= count; netId++) {
            writer.enter(ship, netId);
            ship.position().write(out, vector, vector, 1, 0);
            out.u8(2);
            for (int i = 0; i < fields.size(); i++)
                fields.get(i).codec().writeCode(out, fields.get(i).codec().encode(1, 0));
            out.endPack();
        }
        writer.end();
    }

    private Tick sent(Catalog catalog, String hex) {
        writer.end();
        assertThat(Vectors.hex(out.toBytes())).isEqualTo(hex.replace(" ", ""));
        return (Tick) MessageReader.fromServer(catalog, out.toBytes());
    }
}
