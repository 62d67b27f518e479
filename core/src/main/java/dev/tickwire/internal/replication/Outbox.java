package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.Types;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries an instance's events to its viewers. They are held until the next send and routed then, in one pass: by then
 * positions are sampled and a player that was joining has its viewer, and each viewer gets its events in order.
 */
public final class Outbox {
    private static final int MAX_WAITING_EVENTS = 4096;

    private final Types types;
    private final Mapping.Ids ids;
    private final List<Addressed> pending = new ArrayList<>();
    private final Grid viewerGrid = new Grid();
    private final Ints scratch = new Ints();
    private long emitted;

    /** What can wait for a viewer. */
    sealed interface Mail permits Event, Parcel {}

    private sealed interface Address {}

    private record Everyone() implements Address {}

    private record OnePlayer(Object player) implements Address {}

    private record Circle(double x, double y, double radius) implements Address {}

    /** Refusals have a limit of their own, which a client that waits for its acks never comes near. */
    private record Sender(Viewer viewer) implements Address {}

    private record Addressed(long number, Mail mail, Address address) {}

    Outbox(Types types, Mapping.Ids ids) {
        this.types = types;
        this.ids = ids;
    }

    public void toAll(Record event) {
        post(read(event, null), new Everyone());
    }

    public void to(Object player, Record event) {
        post(read(event, null), new OnePlayer(player));
    }

    public void near(double x, double y, double radius, Record event) {
        post(read(event, null), new Circle(x, y, radius));
    }

    public void refuse(Viewer viewer, long commandNumber, Verdict verdict) {
        if (viewer.waitingRefusals == MAX_WAITING_EVENTS) {
            viewer.noteDroppedCommands(1);
            return;
        }
        viewer.waitingRefusals++;
        Record event = new EventModel.Refused((int) ((commandNumber - 1) & 0xff), verdict.reason());
        post(read(event, new Event.Refused(commandNumber, verdict)), new Sender(viewer));
    }

    /** Gives a viewer one of the library's events, ahead of those that are not yet routed. */
    public void tell(Viewer viewer, Record event) {
        viewer.waitingEvents.add(read(event, null));
    }

    /** Sends a parcel to one player, or with none to all. */
    public void send(@Nullable Object player, Parcel parcel) {
        post(parcel, player == null ? new Everyone() : new OnePlayer(player));
    }

    /** Returns the number that the next event will have. */
    public long nextNumber() {
        return emitted;
    }

    void route(List<Viewer> viewers, IdentityHashMap<Object, Viewer> byPlayer, ObjectTable table) {
        boolean indexed = false;
        for (Addressed each : pending) {
            if (each.address instanceof Sender sender) {
                sender.viewer.waitingEvents.add((Event) each.mail);
            } else if (each.address instanceof OnePlayer one) {
                Viewer viewer = byPlayer.get(one.player);
                if (viewer != null) deliver(each, viewer);
            } else if (each.address instanceof Circle circle) {
                if (!indexed) index(viewers, table, circle.radius);
                indexed = true;
                scratch.clear();
                viewerGrid.collect(circle.x, circle.y, circle.radius, scratch);
                for (int i = 0; i < scratch.size(); i++) deliver(each, viewers.get(scratch.get(i)));
            } else {
                for (Viewer viewer : viewers) deliver(each, viewer);
            }
        }
        pending.clear();
    }

    /** Routes ahead of time for one viewer, which won't be here at the next send to be near anything. */
    @SuppressWarnings("ReferenceEquality") // A game may give its players any equals.
    void routeTo(Viewer viewer) {
        for (Addressed each : pending) {
            if (each.address instanceof Sender sender && sender.viewer == viewer) {
                viewer.waitingEvents.add((Event) each.mail);
            } else if (each.address instanceof Everyone
                    || (each.address instanceof OnePlayer one && one.player == viewer.own.source())) {
                deliver(each, viewer);
            }
        }
    }

    /** Ends a viewer's waiting events with the count of those that there was no room for, if there were any. */
    void reportLosses(Viewer viewer) {
        if (viewer.lostEvents == 0) return;
        viewer.waitingEvents.add(read(new EventModel.EventsLost(viewer.lostEvents), null));
        viewer.lostEvents = 0;
    }

    private void post(Mail mail, Address address) {
        pending.add(new Addressed(emitted++, mail, address));
    }

    private Event read(Record event, Event.@Nullable Refused refused) {
        EventModel model = types.ofEvent(event);
        scratch.clear();
        model.mapping().flatten(event, ids, scratch);
        return new Event(model, scratch.toArray(), refused);
    }

    private void index(List<Viewer> viewers, ObjectTable table, double typicalRadius) {
        viewerGrid.clear();
        for (int i = 0; i < viewers.size(); i++) {
            int slot = viewers.get(i).own.slot();
            viewerGrid.add(i, table.x(slot), table.y(slot));
        }
        viewerGrid.index(typicalRadius);
    }

    private static void deliver(Addressed each, Viewer viewer) {
        if (each.number < viewer.firstEvent) return;
        if (each.mail instanceof Parcel && !viewer.encoder.carriesParcels()) return;
        if (viewer.waitingEvents.size() + viewer.waitingParcels.size() >= MAX_WAITING_EVENTS) {
            if (viewer.lostEvents < Integer.MAX_VALUE) viewer.lostEvents++;
        } else if (each.mail instanceof Parcel parcel) {
            viewer.waitingParcels.add(parcel);
        } else {
            viewer.waitingEvents.add((Event) each.mail);
        }
    }
}
