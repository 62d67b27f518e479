package dev.tickwire.bench;

import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import java.util.ArrayList;
import java.util.List;

/** A scene's bots, of which a sample are witnesses. It is confined to one thread at a time. */
final class Cast {
    private static final int WITNESSES = 12;

    final Meter meter = new Meter();
    final List<Bot> bots = new ArrayList<>();
    private final List<Witness> witnesses = new ArrayList<>();

    /** The floor's frames hold no state, so there it takes no witnesses. */
    Cast(Scene scene, Dialect dialect, boolean hasWitnesses) {
        int stride = Math.max(1, scene.viewers() / WITNESSES);
        for (int number = 0; number < scene.viewers(); number++) {
            Witness witness =
                    hasWitnesses && number % stride == 0 ? new Witness(scene, dialect.newSight(), meter::fault) : null;
            if (witness != null) witnesses.add(witness);
            bots.add(new Bot(number, dialect.newVoice(), meter, witness));
        }
    }

    boolean agreesWith(List<List<Sighting>> instances) {
        return witnesses.stream().allMatch(witness -> witness.agreesWith(instances));
    }

    /** Checks each witness against the frozen objects of every instance. */
    void audit(List<List<Sighting>> instances) {
        for (Witness witness : witnesses) witness.audit(instances);
    }
}
