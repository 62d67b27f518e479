package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Greeting;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Replicator;
import dev.tickwire.internal.replication.Viewer;
import dev.tickwire.internal.wire.CloseCode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Seats an instance's clients, and sees to it that each join is followed by exactly one leave. */
final class Roster {
    final List<Seat> inJoinOrder = new ArrayList<>();

    private final Bridge bridge = Bridge.get();
    private final Host host;
    private final Clock clock;
    private final EntityWorld world;
    private final Replicator replicator;
    private final Occupancy occupancy;
    private final long graceTicks;
    private final IdentityHashMap<Player, Seat> byPlayer = new IdentityHashMap<>();
    /** The graces that onJoin has set, for a player that has no seat until it returns. Null outside that hook. */
    private @Nullable IdentityHashMap<Player, Long> earlyGraces;

    private int spectatorCount;

    Roster(Host host, Clock clock, EntityWorld world, Replicator replicator, Occupancy occupancy) {
        this.host = host;
        this.clock = clock;
        this.world = world;
        this.replicator = replicator;
        this.occupancy = occupancy;
        graceTicks = clock.ticksIn(host.game().settings().grace());
    }

    boolean hasClient(Entity entity) {
        return entity instanceof Player && byPlayer.containsKey(entity);
    }

    @Nullable
    Seat seatOf(Player player) {
        return byPlayer.get(player);
    }

    /** It goes by the replica, which outlasts the seat, so that onLeave can ask. */
    boolean isSpectator(Player player) {
        Replica replica = world.latestReplicaOf(player);
        return replica != null && replica.isUnseen();
    }

    int spectatorCount() {
        return spectatorCount;
    }

    void setGrace(Player player, long ticks) {
        Seat seat = byPlayer.get(player);
        if (seat != null) seat.graceTicks = ticks;
        else if (earlyGraces != null) earlyGraces.put(player, ticks);
    }

    void join(Connection connection, Occupancy.Claim claim, byte @Nullable [] resumeToken) {
        Seat seat = connection.seat;
        Entrant entrant = connection.knock.entrant();
        if (seat.tiedId != null) hastenLeaveOf(seat.tiedId);
        if (!occupancy.confirm(claim)) {
            seat.giveUp();
            connection.bounce(CloseCode.TRY_LATER, "the instance stopped taking players before this one was seated");
            return;
        }
        if (!seat.isSpectator && world.isFull()) {
            host.reports.limit(Limit.OBJECTS);
            turnAway(connection, claim, CloseCode.TRY_LATER, "the instance is full: it is at its maxObjects");
            return;
        }
        long firstEvent = replicator.outbox().nextNumber();
        try {
            askGame(
                    seat,
                    entrant,
                    claim == Occupancy.Claim.FOUNDER && host.charter().room() != null);
        } catch (Refusal refusal) {
            turnAway(connection, claim, Parting.codeOf(refusal, seat.format), refusal.reason());
            return;
        } catch (Throwable e) {
            host.report("onJoin for player " + seat.name() + " failed, and that client is turned away", e);
            turnAway(connection, claim, CloseCode.SERVER_FAULT, "onJoin failed on the server, whose log says why");
            return;
        }
        occupancy.noteJoined(claim);
        host.reports.counts.joins.increment();
        inJoinOrder.add(seat);
        byPlayer.put(seat.player(), seat);
        if (seat.isSpectator) spectatorCount++;
        replicator.retain(seat.format);
        seat.clockZero = clock.tick();
        attach(connection, new Greeting(entrant.granted(), resumeToken, false, 0), firstEvent);
    }

    /** A seat that has been given up lasts until its waiting commands have run, which is too long if its identity is back. */
    private void hastenLeaveOf(String tiedId) {
        inJoinOrder.stream()
                .filter(seat -> seat.isGivenUp() && tiedId.equals(seat.tiedId))
                .findFirst()
                .ifPresent(seat -> vacate(seat, Departure.Reason.LEFT));
    }

    private void askGame(Seat seat, Entrant entrant, boolean isHost) {
        Record fields = host.game().join().bind(entrant.fields(), Mapping.Sender.UNSEATED);
        IdentityHashMap<Player, Long> graces = new IdentityHashMap<>(0);
        earlyGraces = graces;
        String outer = seat.enterLogContext();
        try {
            Player player = bridge.onJoin(
                    host.instance(), bridge.arrival(fields, entrant.identity(), isHost, seat.isSpectator));
            seat.place(place(player, seat.isSpectator));
            seat.graceTicks = graces.getOrDefault(player, graceTicks);
        } finally {
            earlyGraces = null;
            Seat.leaveLogContext(outer);
        }
    }

    private void turnAway(Connection connection, Occupancy.Claim claim, int code, String reason) {
        // In this order, a second device on another thread finds the reservation or the seat, and never neither.
        occupancy.withdraw(claim, connection.knock.entrant());
        connection.seat.giveUp();
        connection.refuse(code, reason);
    }

    /** Gives a seat to a connection that the {@link SeatBook} has found to be its rightful one. */
    void resume(Connection connection, Comeback terms, byte @Nullable [] resumeToken) {
        Entrant entrant = connection.knock.entrant();
        Seat seat = connection.seat;
        Connection old = seat.connection;
        if (old != null && seat.canBeResumed()) {
            old.link.close(terms.ousterCode(), "a newer connection has taken this seat");
            hold(seat);
        }
        // That may have been in onDrop, just now.
        if (!seat.canBeResumed()) {
            connection.bounce(terms.goneCode(), SeatBook.GONE);
            return;
        }
        // A second device may speak the other wire.
        replicator.retain(connection.knock.format());
        replicator.release(seat.format);
        seat.format = connection.knock.format();
        if (!terms.carriesOn()) seat.region = null;
        // The low bits are all that a wire carries, and they leave every number of the new connection's greater.
        long ack = terms.carriesOn() ? seat.ack & 0xffff : 0;
        Greeting greeting = new Greeting(entrant.granted(), resumeToken, terms.carriesOn(), ack);
        Viewer viewer = attach(connection, greeting, replicator.outbox().nextNumber());
        if (terms.carriesOn()) {
            replicator.outbox().tell(viewer, new EventModel.SeatResumed(seat.clockZero, seat.ledger.recap()));
        } else {
            seat.clockZero = clock.tick();
            seat.ledger.clear();
        }
        host.reports.counts.resumes.increment();
        host.tell("onResume", seat, () -> bridge.onResume(host.instance(), seat.player()));
    }

    /** Holds or vacates a seat whose connection has ended. */
    void part(Seat seat, Parting parting) {
        if (parting.mayReturn() && seat.canBeResumed() && seat.graceTicks > 0 && seat.tryCountAsHeld()) hold(seat);
        else vacate(seat, parting.reason());
    }

    void expel(Seat seat) {
        String reason = "over %d commands a second were too many, too often or forbidden, for %d s on end"
                .formatted(AbuseWatch.MAX_REFUSALS, AbuseWatch.MAX_WINDOWS);
        cutOff(seat, CloseCode.TOO_MANY_COMMANDS, reason);
    }

    void closeAll(int code, String reason) {
        while (!inJoinOrder.isEmpty()) close(inJoinOrder.get(0), code, reason, Departure.Reason.INSTANCE_ENDED);
    }

    void kick(Seat seat, int code, String reason) {
        world.requireMayAct("kick");
        if (seat.connection != null) replicator.sendLastWords(seat.connection.viewer(), clock.tick());
        close(seat, code, reason, Departure.Reason.KICKED);
    }

    void revoke(Seat seat) {
        if (!inJoinOrder.contains(seat)) return;
        close(seat, CloseCode.SEAT_GONE, "its secret has a seat on another node", Departure.Reason.DROPPED);
    }

    private Replica place(Player player, boolean isSpectator) {
        requireNonNull(player, "onJoin returned null. Return a player, or throw a Refusal.");
        if (hasClient(player)) {
            throw new IllegalStateException("onJoin returned a player that has a client. Return a new one, or a bot.");
        }
        if (isSpectator) return world.admitUnseen(player);
        Replica replica = world.replicaOf(player);
        return replica != null ? replica : world.spawn(player);
    }

    private Viewer attach(Connection connection, Greeting greeting, long firstEvent) {
        Seat seat = connection.seat;
        Viewer viewer = replicator.add(seat.own(), connection.link, seat.format, greeting, clock.tick(), firstEvent);
        Format.Encoder wire = viewer.encoder();
        if (seat.region != null) viewer.see(seat.region);
        seat.connection = connection;
        seat.stopCountingAsHeld();
        connection.begin(viewer, new Mapping.Sender(reference -> world.byId(wire.idOf(reference)), wire::tickOf));
        return viewer;
    }

    private void detach(Seat seat) {
        Connection connection = seat.connection;
        if (connection == null) return;
        seat.connection = null;
        seat.ack = connection.viewer().consumed();
        connection.markOver();
        replicator.remove(connection.viewer());
    }

    private void hold(Seat seat) {
        detach(seat);
        seat.droppedTick = clock.tick();
        host.tell("onDrop", seat, () -> bridge.onDrop(host.instance(), seat.player()));
    }

    /** Closes a connection for a fault of its own, after which its client may come back. */
    void cutOff(Seat seat, int code, String reason) {
        requireNonNull(seat.connection).link.close(code, reason);
        part(seat, Parting.byServer(code));
    }

    private void close(Seat seat, int code, String reason, Departure.Reason departure) {
        if (seat.connection != null) seat.connection.link.close(code, reason);
        vacate(seat, departure);
    }

    void vacate(Seat seat, Departure.Reason reason) {
        seat.giveUp();
        seat.stopCountingAsHeld();
        detach(seat);
        inJoinOrder.remove(seat);
        byPlayer.remove(seat.player());
        replicator.release(seat.format);
        if (seat.isSpectator) {
            spectatorCount--;
            world.dismissUnseen(seat.player());
        } else {
            world.destroy(seat.player());
        }
        occupancy.release(seat.isSpectator);
        host.reports.counts.noteDeparture(reason);
        host.tell("onLeave", seat, () -> bridge.onLeave(host.instance(), seat.player(), reason));
    }
}
