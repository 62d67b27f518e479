package dev.tickwire.internal.engine;

import dev.tickwire.Departure;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.Reports;
import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.replication.Outbox;
import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import java.util.List;

/** Goes over an instance's seats before each send: ends stale holds and stalled connections, and tells of round trips. */
final class Rounds {
    private static final int MIN_RTT_CHANGE_MS = 3;

    private final Reports reports;
    private final Duration stall;
    private final long stallTicks;
    private final Clock clock;
    private final Roster roster;
    private final Outbox outbox;
    private long nextTimingTick;

    Rounds(Host host, Clock clock, Roster roster, Outbox outbox) {
        reports = host.reports;
        stall = host.game().settings().limits().stall();
        stallTicks = clock.ticksIn(stall);
        this.clock = clock;
        this.roster = roster;
        this.outbox = outbox;
    }

    void make() {
        long tick = clock.tick();
        long lastTolerableTick = tick - stallTicks;
        boolean timesLinks = tick >= nextTimingTick;
        // At fixed ticks, or else an event's time would tell when someone else had ended a lull.
        if (timesLinks) nextTimingTick = (tick / clock.tickRate() + 1) * clock.tickRate();
        List<Seat> seats = roster.inJoinOrder;
        // A hook may kick others, so the list can shrink by more than one.
        for (int i = seats.size() - 1; i >= 0; i = Math.min(i, seats.size()) - 1) {
            Seat seat = seats.get(i);
            if (seat.isGivenUp()) continue; // Its socket has closed, and its last commands are having their turns.
            Connection connection = seat.connection;
            if (connection == null) {
                if (tick < seat.droppedTick + seat.graceTicks) continue;
                reports.limit(Limit.GRACE);
                roster.vacate(seat, Departure.Reason.DROPPED);
            } else if (connection.viewer().lastReadyTick() <= lastTolerableTick) {
                String reason =
                        "too slow: the connection has had no room for an update for " + stall.toMillis() + " ms";
                reports.limit(Limit.STALL);
                roster.cutOff(seat, CloseCode.TRY_LATER, reason);
            } else if (timesLinks || awaitsFirstTiming(connection)) {
                tellRoundTrip(connection);
            }
        }
    }

    /** Returns the next tick on which a hold ends or links are timed, or the last there is. */
    long dueTick() {
        long first = Long.MAX_VALUE;
        for (Seat seat : roster.inJoinOrder) {
            Connection connection = seat.connection;
            if (connection != null && awaitsFirstTiming(connection)) return clock.tick();
            first = Math.min(first, connection == null ? seat.droppedTick + seat.graceTicks : nextTimingTick);
        }
        return first;
    }

    /** A new connection is told as soon as there is anything to tell, and in its first second no lull may put that off. */
    private boolean awaitsFirstTiming(Connection connection) {
        return connection.toldRttMs < 0
                && clock.tick() - connection.firstTick < clock.tickRate()
                && !connection.viewer().encoder().hasClientPings();
    }

    /** A change of a few milliseconds, or of a tenth, isn't worth its bytes. */
    private void tellRoundTrip(Connection connection) {
        if (connection.viewer().encoder().hasClientPings()) return;
        Duration rtt = connection.link.rtt();
        long ms = rtt.toMillis();
        long told = connection.toldRttMs;
        if (rtt.isZero() || (told >= 0 && Math.abs(ms - told) <= Math.max(MIN_RTT_CHANGE_MS, told / 10))) return;
        connection.toldRttMs = ms;
        outbox.tell(connection.viewer(), new EventModel.RoundTrip((int) ms));
    }
}
