package dev.tickwire.bench;

import dev.tickwire.bench.scene.Scene;
import dev.tickwire.bench.scene.Sighting;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Decodes every update of one bot, and checks that it holds the objects that it should. */
final class Witness {
    private static final double LEAVE_FACTOR = 1.1;

    /** An object exactly on an edge may fall on either side of it. */
    private static final double ROUNDING = 1e-6;

    private final Scene scene;
    private final Dialect.Sight sight;
    private final Consumer<String> onFault;
    private final double slack;

    /** Both ends of a distance may be off, on both axes. */
    private final double distanceSlack;

    private boolean broken;

    Witness(Scene scene, Dialect.Sight sight, Consumer<String> onFault) {
        this.scene = scene;
        this.sight = sight;
        this.onFault = onFault;
        this.slack = sight.slackAtRest() + ROUNDING;
        this.distanceSlack = 2 * Math.sqrt(2) * sight.slackInFlight() + ROUNDING;
    }

    void read(byte[] update) {
        if (broken) return;
        try {
            sight.apply(update);
        } catch (ProtocolException e) {
            broken = true;
            onFault.accept("an update could not be applied: " + e.reason());
            return;
        }
        List<Seen> held = sight.held();
        for (Seen each : held) {
            if (each.distanceTo(held.get(0)) > scene.radius() * LEAVE_FACTOR + distanceSlack) {
                onFault.accept(held.get(0).name() + " holds an object that is out of view: " + each);
            }
        }
    }

    /** Compares what is held with the objects of the instances, which have stood still since before the last update. */
    void audit(List<List<Sighting>> instances) {
        audit(instances, onFault);
    }

    /** Tells whether an audit would find no fault, and reports none. */
    boolean agreesWith(List<List<Sighting>> instances) {
        List<String> faults = new ArrayList<>();
        audit(instances, faults::add);
        return faults.isEmpty();
    }

    private void audit(List<List<Sighting>> instances, Consumer<String> onFault) {
        List<Seen> held = sight.held();
        if (held.isEmpty()) {
            onFault.accept("a witness was never seated");
            return;
        }
        Seen me = held.get(0);
        List<Seen> unheld = new ArrayList<>(instances.stream()
                .map(objects -> objects.stream().map(Seen::of).toList())
                .filter(objects -> indexOf(me, objects) >= 0)
                .findFirst()
                .orElse(List.of()));
        Seen trueMe = unheld.isEmpty() ? me : unheld.get(indexOf(me, unheld));
        for (Seen each : held) {
            int index = indexOf(each, unheld);
            if (index >= 0) unheld.remove(index);
            else onFault.accept(me.name() + " holds what the server doesn't: " + each);
        }
        for (Seen each : unheld) {
            if (each.distanceTo(trueMe) < scene.radius() - ROUNDING) onFault.accept(me.name() + " lacks " + each);
        }
    }

    private int indexOf(Seen held, List<Seen> truth) {
        for (int i = 0; i < truth.size(); i++) {
            if (held.matches(truth.get(i), slack)) return i;
        }
        return -1;
    }
}
