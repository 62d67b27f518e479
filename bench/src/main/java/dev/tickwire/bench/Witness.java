package dev.tickwire.bench;

import static java.util.Objects.requireNonNull;

import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMirror;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Decodes every update of one bot, and checks that it holds the objects that it should. */
final class Witness {
    private static final double LEAVE_FACTOR = 1.1;

    /** An object exactly on an edge may fall on either side of it. */
    private static final double ROUNDING = 1e-6;

    private final Scene scene;
    private final PackedMirror mirror;
    private final Consumer<String> onFault;
    private boolean broken;

    Witness(Scene scene, Schema schema, Consumer<String> onFault) {
        this.scene = scene;
        this.mirror = new PackedMirror(schema);
        this.onFault = onFault;
    }

    void read(byte[] update) {
        if (broken) return;
        try {
            mirror.apply(update);
        } catch (ProtocolException e) {
            broken = true;
            onFault.accept("an update could not be decoded: " + e.reason());
            return;
        }
        List<Sighting> held = held();
        for (Sighting each : held) {
            if (each.distanceTo(held.get(0)) > scene.radius() * LEAVE_FACTOR + ROUNDING) {
                onFault.accept(held.get(0).name() + " holds an object that is out of view: " + each);
            }
        }
    }

    /** Compares what is held with the objects of the instances, which have stood still since before the last update. */
    void audit(List<List<Sighting>> instances) {
        List<Sighting> held = held();
        if (held.isEmpty()) {
            onFault.accept("a witness was never seated");
            return;
        }
        Sighting me = held.get(0);
        List<Sighting> truth = instances.stream()
                .filter(objects -> objects.contains(me))
                .findFirst()
                .orElse(List.of());
        Set<Sighting> unheld = new HashSet<>(truth);
        for (Sighting each : held) {
            if (!unheld.remove(each)) onFault.accept(me.name() + " holds what the server doesn't: " + each);
        }
        for (Sighting each : unheld) {
            if (each.distanceTo(me) < scene.radius() - ROUNDING) onFault.accept(me.name() + " lacks " + each);
        }
    }

    /** Returns the bot's own player first. */
    private List<Sighting> held() {
        return mirror.objects().stream()
                .skip(1)
                .filter(object -> !object.isEvent())
                .map(PackedMirror.Held::values)
                .map(values -> Sighting.of(
                        (String) values.getOrDefault("name", ""),
                        (double) requireNonNull(values.get("x")),
                        (double) requireNonNull(values.get("y")),
                        (double) requireNonNull(values.get("angle")),
                        (int) requireNonNull(values.get("hp"))))
                .toList();
    }
}
