package dev.tickwire.internal.replication;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.Reports;
import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.Ints;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.model.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries an instance's events to its viewers. They are held until the next send and routed then, in one pass: by then
 * positions are sampled and a player that was joining has its viewer, and each viewer gets its events in order.
 */
public final class Outbox {
    private static final int MAX_WAITING_REFUSALS = 4096;

    private final Types types;
    private final int maxWaitingEvents;
    private final Reports reports;
    private final Mapping.Ids ids;
    private final Vitals vitals;
    private final Holders holders;
    private final List<Addressed> pending = new ArrayList<>();
    private final Grid viewerGrid = new Grid();
    private final Ints scratch = new Ints();
    private long emitted;

    /** What can wait for a viewer. */
    sealed interface Mail permits Event, Parcel {}

    sealed interface Address {}

    private record Everyone() implements Address {}

    private record OnePlayer(Object player) implements Address {}

    private record Circle(double x, double y, double radius) implements Address {}

    private record HoldersOf(Supplier<@Nullable Replica> object) implements Address {}

    /** Refusals have a limit of their own, which a client that waits for its acks never comes near. */
    private record Sender(Viewer viewer) implements Address {}

    record Addressed(long number, Mail mail, Address address) {}

    Outbox(GameModel game, Mapping.Ids ids, ObjectTable table, Vitals vitals) {
        this.vitals = vitals;
        holders = new Holders(table.questions());
        types = game.types();
        maxWaitingEvents = game.settings().limits().waitingEvents();
        reports = table.reports();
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

    /** The object is asked for at the send, by when one that was about to be spawned has been. */
    public void toViewers(Supplier<@Nullable Replica> object, Record event) {
        post(read(event, null), new HoldersOf(object));
    }

    public void refuse(Viewer viewer, long commandNumber, Verdict verdict) {
        if (viewer.waitingRefusals == MAX_WAITING_REFUSALS) {
            viewer.noteDroppedCommands(1);
            return;
        }
        viewer.waitingRefusals++;
        Record event = new EventModel.Refused((int) ((commandNumber - 1) & 0xff), verdict.reason());
        post(read(event, new Event.Refused(commandNumber, verdict)), new Sender(viewer));
    }

    /** Gives a viewer one of the library's events, ahead of those that are not yet routed. */
    public void tell(Viewer viewer, Record event) {
        viewer.add(read(event, null));
    }

    /** Sends a parcel to one player, or with none to all. */
    public void send(@Nullable Object player, Parcel parcel) {
        post(parcel, player == null ? new Everyone() : new OnePlayer(player));
    }

    /** Returns the number that the next event will have. */
    public long nextNumber() {
        return emitted;
    }

    /** Begins a send. Each viewer is then passed to {@link #routeToHolder} and {@link #deliverUnsorted}. */
    void route(List<Viewer> viewers, IdentityHashMap<Object, Viewer> byPlayer) {
        for (Addressed each : pending) {
            Replica about = each.address instanceof HoldersOf of ? of.object.get() : null;
            if (about != null) holders.add(about, each);
        }
        boolean indexed = false;
        for (Addressed each : pending) {
            if (each.address instanceof Sender sender) {
                hand(each, sender.viewer);
            } else if (each.address instanceof OnePlayer one) {
                Viewer viewer = byPlayer.get(one.player);
                if (viewer != null) hand(each, viewer);
            } else if (each.address instanceof Circle circle) {
                if (!indexed) index(viewers, circle.radius);
                indexed = true;
                scratch.clear();
                viewerGrid.collect(circle.x, circle.y, circle.radius, scratch);
                for (int i = 0; i < scratch.size(); i++) hand(each, viewers.get(scratch.get(i)));
            } else if (each.address instanceof Everyone) {
                for (Viewer viewer : viewers) hand(each, viewer);
            }
        }
        pending.clear();
    }

    /** Who holds what is known only as each view is reviewed, and until then the rest must wait, to keep their order. */
    private void hand(Addressed each, Viewer viewer) {
        if (holders.isEmpty()) deliver(each, viewer);
        else viewer.unsorted.add(each);
    }

    /** Takes the arguments of {@link Holders#collect}. */
    void routeToHolder(Viewer viewer, long heldSend, boolean ofLiving) {
        if (!holders.isEmpty()) holders.collect(viewer, heldSend, ofLiving);
    }

    void deliverUnsorted(Viewer viewer) {
        if (holders.isEmpty()) return;
        viewer.unsorted.sort(Comparator.comparingLong(Addressed::number));
        for (Addressed each : viewer.unsorted) deliver(each, viewer);
        viewer.unsorted.clear();
    }

    void endSend() {
        holders.clear();
    }

    /** Routes ahead of time for one viewer, which won't be here at the next send to be near anything. */
    @SuppressWarnings("ReferenceEquality") // A game may give its players any equals.
    void routeTo(Viewer viewer) {
        for (Addressed each : pending) {
            if (each.address instanceof Everyone
                    || (each.address instanceof Sender sender && sender.viewer == viewer)
                    || (each.address instanceof OnePlayer one && one.player == viewer.own.source())) {
                deliver(each, viewer);
            }
        }
    }

    /** Ends a viewer's waiting events with the count of those that there was no room for, if there were any. */
    void reportLosses(Viewer viewer) {
        if (viewer.lostEvents == 0) return;
        viewer.add(read(new EventModel.EventsLost(viewer.lostEvents), null));
        viewer.lostEvents = 0;
    }

    private void post(Mail mail, Address address) {
        vitals.hasSecrets |= address instanceof OnePlayer;
        pending.add(new Addressed(emitted++, mail, address));
    }

    private Event read(Record event, Event.@Nullable Refused refused) {
        EventModel model = types.ofEvent(event);
        if (vitals.audit != null) vitals.audit.survey(model, event);
        scratch.clear();
        model.mapping().flatten(event, ids, scratch);
        return new Event(model, scratch.toArray(), refused);
    }

    private void index(List<Viewer> viewers, double typicalRadius) {
        viewerGrid.clear();
        for (int i = 0; i < viewers.size(); i++) {
            Scope scope = viewers.get(i).scope;
            viewerGrid.add(i, scope.x(), scope.y());
        }
        viewerGrid.index(typicalRadius);
    }

    private void deliver(Addressed each, Viewer viewer) {
        if (each.number < viewer.firstEvent) return;
        if (each.mail instanceof Parcel && !viewer.encoder.carriesParcels()) return;
        if (!(each.address instanceof Sender)
                && viewer.waitingEvents.size() + viewer.waitingParcels.size() >= maxWaitingEvents) {
            if (viewer.lostEvents == 0) reports.limit(Limit.WAITING_EVENTS);
            if (viewer.lostEvents < Integer.MAX_VALUE) viewer.lostEvents++;
        } else {
            viewer.add(each.mail);
        }
    }
}
