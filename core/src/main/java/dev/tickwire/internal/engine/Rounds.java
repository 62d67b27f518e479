package dev.tickwire.internal.engine;

import dev.tickwire.Departure;
import dev.tickwire.internal.model.EventModel;
import dev.tickwire.internal.replication.Outbox;
import dev.tickwire.internal.wire.CloseCode;
import java.time.Duration;
import java.util.List;

/** Goes over an instance's seats before each send: ends stale holds and stalled connections, and tells of round trips. */
final class Rounds {
    private static final int MAX_UNREADY_SECONDS = 10;
    private static final int MIN_RTT_CHANGE_MS = 3;

    private final Clock clock;
    private final Roster roster;
    private final Outbox outbox;
    private long nextTimingTick;

    Rounds(Clock clock, Roster roster, Outbox outbox) {
        this.clock = clock;
        this.roster = roster;
        this.outbox = outbox;
    }

    void make() {
        long tick = clock.tick();
        long lastTolerableTick = tick - (long) MAX_UNREADY_SECONDS * clock.tickRate();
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
                if (tick >= seat.droppedTick + seat.graceTicks) roster.vacate(seat, Departure.Reason.DROPPED);
            } else if (connection.viewer().lastReadyTick() <= lastTolerableTick) {
                String reason =
                        "too slow: the connection has had no room for an update for " + MAX_UNREADY_SECONDS + " s";
                roster.cutOff(seat, CloseCode.TRY_LATER, reason);
            } else if (timesLinks) {
                tellRoundTrip(connection);
            }
        }
    }

    /** Returns the next tick on which a hold ends or links are timed, or the last there is. */
    long dueTick() {
        long first = Long.MAX_VALUE;
        for (Seat seat : roster.inJoinOrder) {
            first = Math.min(first, seat.connection == null ? seat.droppedTick + seat.graceTicks : nextTimingTick);
        }
        return first;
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
