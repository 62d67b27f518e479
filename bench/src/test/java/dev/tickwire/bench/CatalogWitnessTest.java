package dev.tickwire.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.wire.catalog.ByteWriter;
import dev.tickwire.internal.wire.catalog.Catalog;
import dev.tickwire.internal.wire.catalog.Message;
import dev.tickwire.internal.wire.catalog.TickWriter;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** On the catalog wire a witness has to work positions out, and a bot has to tell frames from other messages. */
class CatalogWitnessTest {
    private final Scene scene = Scene.of("arena", 0.1);
    private final Catalog catalog = new CatalogFormat(Bridge.get().model(scene.game(sky -> {}))).catalog();
    private final List<String> faults = new ArrayList<>();
    private final Witness witness = new Witness(scene, new CatalogSight(catalog), faults::add);
    private final Sighting me = Sighting.of("me", 0, 0, 0, 0);

    @Test
    void aPositionIsWorkedOutForTheFramesTickAndMayBeALittleOff() {
        witness.read(frameOfTick10WithADroneFrom(100.04));

        witness.audit(List.of(List.of(me, Sighting.of("", 120, 0, 0, 0))));

        assertThat(faults).isEmpty();
    }

    @Test
    void aPositionThatIsFurtherOffIsAFault() {
        witness.read(frameOfTick10WithADroneFrom(100.12));

        witness.audit(List.of(List.of(me, Sighting.of("", 120, 0, 0, 0))));

        assertThat(faults).first().asString().contains("holds what the server doesn't");
    }

    @Test
    void anAnomalyIsAFault() {
        witness.read(frameOfTick10WithADroneFrom(100));
        witness.read(frameOfTick10WithADroneFrom(100));

        assertThat(faults).singleElement().asString().contains("anomaly");
    }

    @Test
    void onlyATickIsAnUpdateAndThePingNamesTheLast() {
        Meter meter = new Meter();
        Bot bot = new Bot(0, new CatalogDialect(Bridge.get().model(scene.game(sky -> {}))).newVoice(), meter, null);
        byte[] pong = new Message.Pong(0, 99, 0).toBytes();
        for (byte[] message : List.of(new byte[] {1}, frameOfTick10WithADroneFrom(0), pong)) {
            bot.receive(Unpooled.wrappedBuffer(message), 0);
        }

        assertThat(meter.take().updates()).isOne();
        assertThat(bot.ping(0)).isEqualTo(new Message.Ping(0, 10).toBytes());
    }

    /** The drone has flown at 2 units a tick since tick 0. */
    private byte[] frameOfTick10WithADroneFrom(double x) {
        ByteWriter out = new ByteWriter();
        TickWriter frame = new TickWriter(out);
        frame.begin(10, 0, 0);
        enter(frame, out, "Drone", 1, x, 2);
        frame.self(enter(frame, out, "player", 2, 0, 0), 2, 0, 0);
        frame.end();
        return out.toBytes();
    }

    private Catalog.Archetype enter(TickWriter frame, ByteWriter out, String name, int netId, double x, double vx) {
        Catalog.Archetype type = catalog.archetypes().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        Map<String, Object> values = Map.of("name", "me", "angle", 0, "hp", 0);
        frame.enter(type, netId);
        type.position().write(out, new double[] {x, 0}, new double[] {vx, 0}, 0, 0);
        type.enter().write(out, values);
        type.groups().forEach(group -> group.section().write(out, values));
        return type;
    }
}
