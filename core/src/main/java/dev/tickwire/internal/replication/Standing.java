package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Ints;
import java.util.BitSet;

/** Which of the objects in one view trust its viewer. That is asked at each update, since no stamp would tell of it. */
final class Standing {
    /** The places, ascending, of the kept objects whose change is not the public one. */
    final Ints privatePlaces = new Ints();

    private final Replica own;

    /** By slot, as of the viewer's latest update. */
    private final BitSet trusting = new BitSet();

    private BitSet turned = new BitSet();
    private BitSet turnedBefore = new BitSet();

    Standing(Replica own) {
        this.own = own;
        if (own.redaction != null) trusting.set(own.slot());
    }

    /** Asks the held objects from some place on, and then those that are about to enter. */
    void review(ObjectTable table, Ints held, int firstPlace, Ints entering) {
        privatePlaces.clear();
        BitSet spare = turnedBefore;
        turnedBefore = turned;
        turned = spare;
        turned.clear();
        for (int place = firstPlace; place < held.size(); place++) {
            int slot = held.get(place);
            Replica replica = table.at(slot);
            if (replica.redaction == null) continue;
            boolean trusts = table.questions().isTrusted(own, replica);
            // A change may be sent as its difference from the one before, so that must have been the public one too.
            if (trusts || trusting.get(slot) || turnedBefore.get(slot)) privatePlaces.add(place);
            if (trusts == trusting.get(slot)) continue;
            trusting.flip(slot);
            turned.set(slot);
        }
        for (int i = 0; i < entering.size(); i++) {
            Replica replica = table.at(entering.get(i));
            if (replica.redaction != null)
                trusting.set(replica.slot(), table.questions().isTrusted(own, replica));
        }
    }

    boolean hasAnyTurned() {
        return !turned.isEmpty();
    }

    boolean hasTurned(int slot) {
        return turned.get(slot);
    }

    Face faceOf(Replica replica) {
        Redaction redaction = replica.redaction;
        if (redaction == null) return replica;
        boolean hasTurned = turned.get(replica.slot());
        if (trusting.get(replica.slot())) return hasTurned ? redaction.newlyTrusted : replica;
        return hasTurned ? redaction.newlyUntrusted : redaction.untrusted;
    }
}
