package dev.tickwire.acceptance.crosslanguage;

import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.Plain.Thing;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.PackedMirror;
import dev.tickwire.internal.wire.packed.PackedMirror.Held;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.IdentityHashMap;
import java.util.List;

/** A bare reading of one viewer's updates. It knows the netIds, so it also tells what the updates have covered. */
final class JavaMirror {
    private final PackedMirror mirror;
    private final PackedCoverage coverage;
    private final boolean eventsHaveNetIds;
    private List<Held> held;
    private IdentityHashMap<Held, Thing> things = new IdentityHashMap<>();
    private int appeared;

    JavaMirror(Schema schema, Revision revision, PackedCoverage coverage) {
        eventsHaveNetIds = revision == Revision.ONE;
        this.coverage = coverage;
        mirror = PackedMirror.of(schema, revision);
        held = List.copyOf(mirror.objects());
    }

    void apply(byte[] update) {
        int ackBefore = mirror.ack();
        appeared = mirror.apply(update).appeared().size();
        if (mirror.ack() < ackBefore) coverage.saw(PackedCoverage.Case.ACK_WRAPS);

        List<Held> heldBefore = held;
        IdentityHashMap<Held, Thing> thingsBefore = things;
        held = mirror.objects().stream()
                .filter(each -> eventsHaveNetIds || !each.isEvent())
                .toList();
        things = new IdentityHashMap<>(held.size());
        coverage.sawCounts(heldBefore.size(), held.size());
        for (int netId = 0; netId < held.size(); netId++) {
            Held object = held.get(netId);
            Thing now = new Thing(object.type(), Plain.of(object.values()));
            things.put(object, now);
            if (!now.equals(thingsBefore.getOrDefault(object, now))) coverage.sawChanged(netId, held.size());
        }
        for (int netId = 0; netId < heldBefore.size(); netId++) {
            if (!things.containsKey(heldBefore.get(netId))) coverage.sawGone(netId, heldBefore.size());
        }
    }

    int ack() {
        return mirror.ack();
    }

    /** Returns how many objects and events the last update brought. */
    int appeared() {
        return appeared;
    }

    List<Thing> events() {
        return mirror.objects().stream()
                .filter(Held::isEvent)
                .map(event -> new Thing(event.type(), Plain.of(event.values())))
                .toList();
    }
}
