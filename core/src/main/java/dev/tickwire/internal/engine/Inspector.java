package dev.tickwire.internal.engine;

import dev.tickwire.Player;
import dev.tickwire.internal.audit.Audit;
import dev.tickwire.internal.model.Area;
import dev.tickwire.internal.model.ObjectModel;
import dev.tickwire.internal.replication.Glimpse;
import dev.tickwire.internal.replication.ObjectTable;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Replicator;
import dev.tickwire.internal.replication.Scope;
import dev.tickwire.internal.replication.Viewer;
import dev.tickwire.internal.replication.Vitals;
import dev.tickwire.internal.wire.CloseCode;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operator's way into an instance, on its thread. Looking changes nothing that a client is sent. */
public final class Inspector {
    private static final int MAX_MARKERS = 20_000;
    private static final int AUDIT_LEASE_SECONDS = 5;

    private final Host host;
    private final Clock clock;
    private final ObjectTable table;
    private final Replicator replicator;
    private final Roster roster;
    private final Occupancy occupancy;
    private @Nullable Audit audit;
    private long auditEndTick;

    Inspector(Host host, Clock clock, ObjectTable table, Replicator replicator, Roster roster, Occupancy occupancy) {
        this.host = host;
        this.clock = clock;
        this.table = table;
        this.replicator = replicator;
        this.roster = roster;
        this.occupancy = occupancy;
    }

    /**
     * Returns the state as of the latest send.
     *
     * @param viewpoint the key of the seat whose view it is to be, or null for all that there is
     * @throws NoSuchElementException if that seat is gone
     */
    public Snapshot snapshot(long nowMs, @Nullable Long viewpoint, @Nullable Long selection) {
        Connection viewing = viewpoint == null ? null : seatWith(viewpoint).connection;
        List<Glimpse> objects = viewpoint == null
                ? Glimpse.ofAll(table)
                : viewing == null ? List.of() : Glimpse.ofHeld(viewing.viewer());
        return snapshot(nowMs, objects, viewing, selection);
    }

    /** Returns the same with no objects, at a cost that doesn't grow with the world. */
    public Snapshot bareSnapshot(long nowMs) {
        return snapshot(nowMs, List.of(), null, null);
    }

    private Snapshot snapshot(
            long nowMs, List<Glimpse> objects, @Nullable Connection viewing, @Nullable Long selection) {
        Vitals vitals = replicator.vitals();
        return new Snapshot(
                nowMs,
                Snapshot.Summary.of(host.charter(), occupancy.count()),
                clock.tick(),
                vitals.pace().costMillis(0.5),
                vitals.pace().costMillis(0.99),
                vitals.bytes(),
                vitals.skippedUpdates(),
                roster.inJoinOrder.stream().map(this::describe).toList(),
                bounds(),
                objects.size(),
                listed(objects).map(this::mark).toList(),
                objects.stream()
                        .filter(each -> selection != null && each.replica().serial() == selection)
                        .map(each -> new Snapshot.Selected(
                                each.replica().serial(), each.replica().model().name(), each.fields()))
                        .findFirst()
                        .orElse(null),
                viewing == null ? null : circleOf(viewing.viewer().scope()));
    }

    /** Returns what the fields have cost since this was first asked, and goes on counting for a few seconds. */
    public Audit.Report bandwidth(boolean restarts) {
        long bytes = replicator.vitals().bytes();
        Audit running = audit == null || restarts ? new Audit(host.game(), clock.tick(), bytes) : audit;
        audit = running;
        replicator.setAudit(running);
        auditEndTick = clock.tick() + (long) AUDIT_LEASE_SECONDS * clock.tickRate();
        return running.report(clock.tick(), bytes);
    }

    void endAuditIfUnwatched() {
        if (audit == null || clock.tick() <= auditEndTick) return;
        audit = null;
        replicator.setAudit(null);
    }

    /** Throws {@link NoSuchElementException} if the seat is gone. */
    public void kick(long key, String reason) {
        roster.kick(seatWith(key), CloseCode.FIRST_OF_GAME, reason);
    }

    public void setLocked(boolean isLocked) {
        occupancy.setLocked(isLocked);
    }

    private Seat seatWith(long key) {
        return roster.inJoinOrder.stream()
                .filter(seat -> seat.own().serial() == key)
                .findFirst()
                .orElseThrow(() -> new NoSuchElementException("That player has left."));
    }

    private Snapshot.SeatLine describe(Seat seat) {
        Replica own = seat.own();
        Connection connection = seat.connection;
        Viewer viewer = connection == null ? null : connection.viewer();
        return new Snapshot.SeatLine(
                own.serial(),
                own.hasBeenSampled() ? new Glimpse(own, own, own.model().publicCount()).label() : null,
                seat.identityId,
                seat.format.name(),
                seat.isSpectator,
                connection != null,
                connection == null ? 0 : connection.link.rtt().toNanos() / 1e6,
                viewer == null ? 0 : viewer.traffic().bytes(),
                viewer == null ? 0 : viewer.traffic().skippedFrames(),
                viewer == null ? 0 : viewer.heldCount());
    }

    /** A list that is cut short loses entities, and keeps the instance and its players. */
    private static Stream<Glimpse> listed(List<Glimpse> objects) {
        if (objects.size() <= MAX_MARKERS) return objects.stream();
        Predicate<Glimpse> isEntity = each -> each.replica().model().typeIndex() != ObjectModel.NO_INDEX;
        return Stream.concat(
                        objects.stream().filter(isEntity.negate()),
                        objects.stream().filter(isEntity))
                .limit(MAX_MARKERS);
    }

    private Snapshot.Marker mark(Glimpse glimpse) {
        Replica replica = glimpse.replica();
        boolean isPlaced = !Double.isNaN(table.x(replica.slot()));
        return new Snapshot.Marker(
                replica.serial(),
                replica.model().name(),
                replica.source() instanceof Player ? glimpse.label() : null,
                isPlaced ? table.x(replica.slot()) : null,
                isPlaced ? table.y(replica.slot()) : null);
    }

    private @Nullable Area bounds() {
        List<ObjectModel> bounded =
                host.game().objects().stream().filter(ObjectModel::isBounded).toList();
        return bounded.isEmpty() ? null : Area.around(bounded);
    }

    private static Snapshot.@Nullable Circle circleOf(Scope scope) {
        boolean isCircle = scope.region() == null && Double.isFinite(scope.x() + scope.y() + scope.radius());
        return isCircle ? new Snapshot.Circle(scope.x(), scope.y(), scope.radius()) : null;
    }
}
