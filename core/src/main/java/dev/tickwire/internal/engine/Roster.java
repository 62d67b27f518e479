package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.Seats;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.replication.Format;
import dev.tickwire.internal.replication.Replica;
import dev.tickwire.internal.replication.Replicator;
import dev.tickwire.internal.replication.Verdict;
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
    private static final int CLOSED = -1;

    private final Bridge bridge = Bridge.get();
    private final Host host;
    private final Clock clock;
    private final EntityWorld world;
    private final Replicator replicator;
    private final List<Seat> inJoinOrder = new ArrayList<>();
    private final IdentityHashMap<Player, Seat> byPlayer = new IdentityHashMap<>();

    /** Counts the joins that are still in the inbox too, so that no two threads give out the last seat. */
    private final AtomicInteger reserved = new AtomicInteger();

    Roster(Host host, Clock clock, EntityWorld world, Replicator replicator) {
        this.host = host;
        this.clock = clock;
        this.world = world;
        this.replicator = replicator;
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

    void join(Connection connection, Format format, Entrant entrant) {
        long firstEvent = replicator.outbox().nextNumber();
        Replica replica;
        try {
            Record fields = host.game().join().bind(entrant.fields(), Mapping.Sender.UNSEATED);
            replica = place(bridge.onJoin(host.instance(), fields, entrant.identity()));
        } catch (Refusal refusal) {
            turnAway(connection.link, Admission.closeCode(refusal, format), refusal.reason());
            return;
        } catch (Throwable e) {
            LOG.error("{}: onJoin failed, and that client is turned away", host, e);
            turnAway(connection.link, CloseCode.SERVER_FAULT, "onJoin failed on the server, whose log says why");
            return;
        }
        Viewer viewer = replicator.add(replica, connection.link, format, entrant.granted(), clock.tick(), firstEvent);
        Seat seat = new Seat((Player) replica.source(), connection.link, viewer, world);
        inJoinOrder.add(seat);
        byPlayer.put(seat.player(), seat);
        connection.seat = seat;
    }

    /** Frees the seat of a join that comes to nothing. */
    void turnAway(Link link, int code, String reason) {
        release();
        link.close(code, reason);
    }

    /** Gives a command its turn. One that has a verdict already, or is superseded, is only acknowledged. */
    void command(Seat seat, Call call, @Nullable Verdict screened, boolean isSuperseded) {
        seat.viewer().consumeCommand(call.number());
        Verdict verdict = screened != null || isSuperseded ? screened : seat.run(host, call);
        if (verdict != null) replicator.outbox().refuse(seat.viewer(), call.number(), verdict);
    }

    void expel(Seat seat) {
        String reason = "over %d commands a second were too many, too often or forbidden, for %d s on end"
                .formatted(AbuseWatch.MAX_REFUSALS, AbuseWatch.MAX_WINDOWS);
        close(seat, CloseCode.TOO_MANY_COMMANDS, reason, Departure.Reason.EXPELLED);
    }

    void leave(Connection connection, Departure.Reason reason) {
        Seat seat = connection.seat;
        if (seat != null && !seat.isVacated()) vacate(seat, reason);
    }

    void dropStalled() {
        long lastTolerableTick = clock.tick() - (long) MAX_UNREADY_SECONDS * clock.tickRate();
        // onLeave may kick others, so the list can shrink by more than one.
        for (int i = inJoinOrder.size() - 1; i >= 0; i = Math.min(i, inJoinOrder.size()) - 1) {
            Seat seat = inJoinOrder.get(i);
            if (seat.viewer().lastReadyTick() > lastTolerableTick) continue;
            String reason = "too slow: the connection has had no room for an update for " + MAX_UNREADY_SECONDS + " s";
            close(seat, CloseCode.TRY_LATER, reason, Departure.Reason.DROPPED);
        }
    }

    void closeAll(int code, String reason) {
        reserved.set(CLOSED);
        while (!inJoinOrder.isEmpty()) close(inJoinOrder.get(0), code, reason, Departure.Reason.INSTANCE_ENDED);
    }

    @Override
    public Duration rtt(Player player) {
        clock.requireOwnThread();
        Seat seat = byPlayer.get(player);
        return seat == null ? Duration.ZERO : seat.link().rtt();
    }

    @Override
    public void kick(Player player, int code, String reason) {
        clock.requireOwnThread();
        if (!CloseCode.isOfGame(code)) {
            throw new IllegalArgumentException("The close code %d is not one of a game's own. Give %d to %d."
                    .formatted(code, CloseCode.FIRST_OF_GAME, CloseCode.LAST_OF_GAME));
        }
        requireNonNull(reason, "reason");
        Seat seat = byPlayer.get(player);
        if (seat == null) return;
        replicator.sendLastWords(seat.viewer(), clock.tick());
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

    private void close(Seat seat, int code, String reason, Departure.Reason departure) {
        seat.link().close(code, reason);
        vacate(seat, departure);
    }

    private void vacate(Seat seat, Departure.Reason reason) {
        seat.vacate();
        inJoinOrder.remove(seat);
        byPlayer.remove(seat.player());
        replicator.remove(seat.viewer());
        world.destroy(seat.player());
        release();
        try {
            bridge.onLeave(host.instance(), seat.player(), reason);
        } catch (Throwable e) {
            LOG.error("{}: onLeave threw", host, e);
        }
    }

    private void release() {
        reserved.updateAndGet(count -> count == CLOSED ? CLOSED : count - 1);
    }
}
