package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.Seats;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Greeting;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Replicator;
import dev.tickwire.internal.replication.Viewer;
import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Seats an instance's clients, and sees to it that each join is followed by exactly one leave. */
final class Roster implements Seats {
    private static final Logger LOG = LoggerFactory.getLogger(Roster.class);
    private static final int MAX_UNREADY_SECONDS = 10;
    private static final int MIN_RTT_CHANGE_MS = 3;
    private static final int CLOSED = -1;

    private final Bridge bridge = Bridge.get();
    private final Host host;
    private final Clock clock;
    private final EntityWorld world;
    private final Replicator replicator;
    private final long graceTicks;
    private final List<Seat> inJoinOrder = new ArrayList<>();
    private final IdentityHashMap<Player, Seat> byPlayer = new IdentityHashMap<>();

    /** Counts the joins that are still in the inbox too, so that no two threads give out the last seat. */
    private final AtomicInteger reserved = new AtomicInteger();

    private long nextTimingTick;

    Roster(Host host, Clock clock, EntityWorld world, Replicator replicator) {
        this.host = host;
        this.clock = clock;
        this.world = world;
        this.replicator = replicator;
        graceTicks = clock.ticksIn(host.game().settings().grace());
    }

    /** Any thread may call this. */
    boolean tryReserve() {
        int seats = host.game().settings().seats();
        int before = reserved.getAndUpdate(count -> count != CLOSED && count < seats ? count + 1 : count);
        return before != CLOSED && before < seats;
    }

    /** Any thread may call this. */
    int reservedCount() {
        return Math.max(0, reserved.get());
    }

    boolean closeIfEmpty() {
        return reserved.compareAndSet(0, CLOSED);
    }

    boolean hasClient(Entity entity) {
        return entity instanceof Player && byPlayer.containsKey(entity);
    }

    void join(Connection connection, Entrant entrant, byte @Nullable [] resumeToken) {
        Seat seat = connection.seat;
        long firstEvent = replicator.outbox().nextNumber();
        try {
            Record fields = host.game().join().bind(entrant.fields(), Mapping.Sender.UNSEATED);
            seat.place(place(bridge.onJoin(host.instance(), fields, entrant.identity())));
        } catch (Refusal refusal) {
            turnAway(connection, Admission.closeCode(refusal, seat.format), refusal.reason());
            return;
        } catch (Throwable e) {
            LOG.error("{}: onJoin failed, and that client is turned away", host, e);
            turnAway(connection, CloseCode.SERVER_FAULT, "onJoin failed on the server, whose log says why");
            return;
        }
        inJoinOrder.add(seat);
        byPlayer.put(seat.player(), seat);
        replicator.retain(seat.format);
        seat.clockZero = clock.tick();
        seat.gate.openTo(entrant.identity(), clock.tick());
        attach(connection, new Greeting(entrant.granted(), resumeToken, false, 0), firstEvent);
    }

    /** Frees the seat of a join that comes to nothing. */
    void turnAway(Connection connection, int code, String reason) {
        connection.seat.giveUp();
        release();
        refuse(connection, code, reason);
    }

    static void refuse(Connection connection, int code, String reason) {
        connection.markOver();
        connection.link.close(code, reason);
    }

    /** Gives a seat to a connection that the {@link SeatBook} has found to be its rightful one. */
    void resume(Connection connection, Comeback terms, Entrant entrant, byte @Nullable [] resumeToken) {
        Seat seat = connection.seat;
        Connection old = seat.connection;
        if (old != null && seat.canBeResumed()) {
            old.link.close(terms.ousterCode(), "a newer connection has taken this seat");
            hold(seat);
        }
        // That may have been in onDrop, just now.
        if (!seat.canBeResumed()) {
            refuse(connection, terms.goneCode(), SeatBook.GONE);
            return;
        }
        // The low bits are all that a wire carries, and they leave every number of the new connection's greater.
        long ack = terms.carriesOn() ? seat.ack & 0xffff : 0;
        Greeting greeting = new Greeting(entrant.granted(), resumeToken, true, ack);
        Viewer viewer = attach(connection, greeting, replicator.outbox().nextNumber());
        if (terms.carriesOn()) {
            seat.gate.allowForAbsence(seat.droppedTick, clock.tick());
            replicator.outbox().tell(viewer, new EventModel.SeatResumed(seat.clockZero, seat.ledger.recap()));
        } else {
            seat.clockZero = clock.tick();
            seat.ledger.clear();
        }
        seat.gate.openTo(entrant.identity(), clock.tick());
        host.tell("onResume", () -> bridge.onResume(host.instance(), seat.player()));
    }

    /** Holds or vacates a seat whose connection has ended. */
    void part(Seat seat, Parting parting) {
        if (parting.mayReturn() && seat.canBeResumed() && graceTicks > 0) hold(seat);
        else vacate(seat, parting.reason());
    }

    void expel(Seat seat) {
        String reason = "over %d commands a second were too many, too often or forbidden, for %d s on end"
                .formatted(AbuseWatch.MAX_REFUSALS, AbuseWatch.MAX_WINDOWS);
        cutOff(seat, CloseCode.TOO_MANY_COMMANDS, reason);
    }

    /** Ends the holds that have run out and the connections that have stalled, and tells clients their round trips. */
    void review() {
        long tick = clock.tick();
        long lastTolerableTick = tick - (long) MAX_UNREADY_SECONDS * clock.tickRate();
        boolean timesLinks = tick >= nextTimingTick;
        if (timesLinks) nextTimingTick = tick + clock.tickRate() / 2;
        // A hook may kick others, so the list can shrink by more than one.
        for (int i = inJoinOrder.size() - 1; i >= 0; i = Math.min(i, inJoinOrder.size()) - 1) {
            Seat seat = inJoinOrder.get(i);
            if (seat.isGivenUp()) continue; // Its socket has closed, and its last commands are having their turns.
            Connection connection = seat.connection;
            if (connection == null) {
                if (tick >= seat.droppedTick + graceTicks) vacate(seat, Departure.Reason.DROPPED);
            } else if (connection.viewer().lastReadyTick() <= lastTolerableTick) {
                String reason =
                        "too slow: the connection has had no room for an update for " + MAX_UNREADY_SECONDS + " s";
                cutOff(seat, CloseCode.TRY_LATER, reason);
            } else if (timesLinks) {
                tellRoundTrip(connection);
            }
        }
    }

    /** A change of a few milliseconds, or of a tenth, isn't worth its bytes. */
    private void tellRoundTrip(Connection connection) {
        if (connection.viewer().encoder().hasClientPings()) return;
        Duration rtt = connection.link.rtt();
        long ms = rtt.toMillis();
        long told = connection.toldRttMs;
        if (rtt.isZero() || (told >= 0 && Math.abs(ms - told) <= Math.max(MIN_RTT_CHANGE_MS, told / 10))) return;
        connection.toldRttMs = ms;
        replicator.outbox().tell(connection.viewer(), new EventModel.RoundTrip((int) ms));
    }

    void closeAll(int code, String reason) {
        reserved.set(CLOSED);
        while (!inJoinOrder.isEmpty()) close(inJoinOrder.get(0), code, reason, Departure.Reason.INSTANCE_ENDED);
    }

    @Override
    public Duration rtt(Player player) {
        Connection connection = connectionOf(player);
        return connection == null ? Duration.ZERO : connection.link.rtt();
    }

    @Override
    public boolean isConnected(Player player) {
        return connectionOf(player) != null;
    }

    private @Nullable Connection connectionOf(Player player) {
        clock.requireOwnThread();
        Seat seat = byPlayer.get(player);
        return seat == null ? null : seat.connection;
    }

    @Override
    public void kick(Player player, int code, String reason) {
        world.requireMayAct("kick");
        if (!CloseCode.isOfGame(code)) {
            throw new IllegalArgumentException("The close code %d is not one of a game's own. Give %d to %d."
                    .formatted(code, CloseCode.FIRST_OF_GAME, CloseCode.LAST_OF_GAME));
        }
        requireNonNull(reason, "reason");
        Seat seat = byPlayer.get(player);
        if (seat == null) return;
        if (seat.connection != null) replicator.sendLastWords(seat.connection.viewer(), clock.tick());
        close(seat, code, reason, Departure.Reason.KICKED);
    }

    private Replica place(Player player) {
        requireNonNull(player, "onJoin returned null. Return a player, or throw a Refusal.");
        if (hasClient(player)) {
            throw new IllegalStateException("onJoin returned a player that has a client. Return a new one, or a bot.");
        }
        Replica replica = world.replicaOf(player);
        return replica != null ? replica : world.spawn(player);
    }

    private Viewer attach(Connection connection, Greeting greeting, long firstEvent) {
        Seat seat = connection.seat;
        Viewer viewer = replicator.add(seat.own(), connection.link, seat.format, greeting, clock.tick(), firstEvent);
        Format.Encoder wire = viewer.encoder();
        if (seat.region != null) viewer.see(seat.region);
        seat.connection = connection;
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
        host.tell("onDrop", () -> bridge.onDrop(host.instance(), seat.player()));
    }

    /** Closes a connection for a fault of its own, after which its client may come back. */
    private void cutOff(Seat seat, int code, String reason) {
        requireNonNull(seat.connection).link.close(code, reason);
        part(seat, Parting.byServer(code));
    }

    private void close(Seat seat, int code, String reason, Departure.Reason departure) {
        if (seat.connection != null) seat.connection.link.close(code, reason);
        vacate(seat, departure);
    }

    private void vacate(Seat seat, Departure.Reason reason) {
        seat.giveUp();
        detach(seat);
        inJoinOrder.remove(seat);
        byPlayer.remove(seat.player());
        replicator.release(seat.format);
        world.destroy(seat.player());
        release();
        host.tell("onLeave", () -> bridge.onLeave(host.instance(), seat.player(), reason));
    }

    private void release() {
        reserved.updateAndGet(count -> count == CLOSED ? CLOSED : count - 1);
    }
}
