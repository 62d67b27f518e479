package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Ints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One send's events for whoever holds an object. They are filed by slot, so a viewer's share costs what it holds. */
final class Holders {
    private record Notice(
            Replica about, Outbox.Addressed mail, @Nullable Notice next) {}

    private final Questions questions;
    private final Ints slots = new Ints();
    private @Nullable Notice[] bySlot = {};

    Holders(Questions questions) {
        this.questions = questions;
    }

    boolean isEmpty() {
        return slots.size() == 0;
    }

    void add(Replica about, Outbox.Addressed mail) {
        int slot = about.slot();
        if (bySlot.length <= slot) bySlot = Arrays.copyOf(bySlot, (slot + 1) * 2);
        bySlot[slot] = new Notice(about, mail, bySlot[slot]);
        slots.add(slot);
    }

    /**
     * Gives a viewer those for the objects that it holds, and that have not hidden from it since.
     *
     * @param heldSend the send as of which it holds them, since a slot may have had another object on another
     * @param ofLiving whether to go beyond the objects that have been removed
     */
    void collect(Viewer viewer, long heldSend, boolean ofLiving) {
        for (int place = 0; place < viewer.held.size(); place++) {
            int slot = viewer.held.get(place);
            for (Notice each = slot < bySlot.length ? bySlot[slot] : null; each != null; each = each.next) {
                if ((ofLiving || each.about.isRemoved())
                        && each.about.wasThereOn(heldSend)
                        && questions.sees(viewer.own, each.about)) viewer.unsorted.add(each.mail);
            }
        }
    }

    void clear() {
        for (int i = 0; i < slots.size(); i++) bySlot[slots.get(i)] = null;
        slots.clear();
    }
}
