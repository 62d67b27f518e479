package dev.tickwire.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.wire.BitWriter;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.Revision;
import dev.tickwire.internal.wire.packed.ValueWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A run's {@code valid} is worth something only if a witness notices a wrong view. */
class WitnessTest {
    private final Scene scene = Scene.of("arena", 0.1);
    private final Game game = scene.game(sky -> {});
    private final Schema schema = Bridge.get().model(game).schema();
    private final List<String> faults = new ArrayList<>();
    private final Witness witness =
            new Witness(scene, new PackedDialect(Bridge.get().model(game), Revision.ONE).newSight(), faults::add);
    private final Sighting me = Sighting.of("", 0, 0, 0, 0);

    @Test
    void aViewThatMatchesTheServersObjectsPasses() {
        witness.read(firstUpdateWithADroneAt(750));

        witness.audit(List.of(List.of(me, drone(750), drone(760), drone(2000))));

        assertThat(faults).isEmpty();
    }

    @Test
    void aStaleObjectAndAMissingOneAreFaults() {
        witness.read(firstUpdateWithADroneAt(100));

        witness.audit(List.of(List.of(me, drone(100.1))));

        assertThat(faults)
                .satisfiesExactly(
                        stale -> assertThat(stale).contains("holds what the server doesn't"),
                        missing -> assertThat(missing).contains("lacks"));
    }

    @Test
    void anObjectOutOfViewAndBadBytesAreFaults() {
        witness.read(firstUpdateWithADroneAt(771));
        witness.read(new byte[] {1});

        assertThat(faults)
                .satisfiesExactly(
                        far -> assertThat(far).contains("out of view"),
                        bad -> assertThat(bad).contains("could not be applied"));
    }

    private static Sighting drone(double x) {
        return Sighting.of("", x, 0, 0, 0);
    }

    private byte[] firstUpdateWithADroneAt(double x) {
        Map<String, Object> values = new HashMap<>(Map.of("angle", 0, "epoch", 0, "hp", 0, "x", x, "y", 0));
        Map<String, Object> own = new HashMap<>(values);
        own.putAll(Map.of("x", 0, "name", "", "fuel", 0));
        BitWriter out = new BitWriter();
        out.write(0, 24);
        out.writeShort(2);
        out.write(0, 1);
        ValueWriter.writeFields(out, schema.ownPlayer(), own, "me");
        out.write(0b1000, 4);
        ValueWriter.writeFields(out, schema.entities().get(0).fields(), values, "Drone");
        return out.toBytes();
    }
}
