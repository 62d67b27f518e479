package dev.tickwire.internal.engine;

import dev.tickwire.Departure;
import dev.tickwire.internal.replication.Moment;
import dev.tickwire.internal.replication.Pace;
import dev.tickwire.internal.replication.Verdict;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One client's way into an instance. Any one thread at a time may call it, and what it is told keeps its order. */
public final class Connection {
    /** Past this many commands in the inbox, more are dropped unanswered. A client that waits for acks has 255 at most. */
    private static final int MAX_WAITING_CALLS = 4096;

    private final Inbox inbox;
    private final Roster roster;
    private final Clock clock;
    private final Pace pace;
    private final Gate gate;
    private final AtomicInteger waiting = new AtomicInteger();
    private final AtomicInteger dropped = new AtomicInteger();
    final Link link;

    /** Set on the instance's thread, once the game has accepted the join. */
    volatile @Nullable Seat seat;

    private long received;
    private boolean hasLeft;

    Connection(Inbox inbox, Roster roster, Clock clock, Pace pace, Gate gate, Link link) {
        this.inbox = inbox;
        this.roster = roster;
        this.clock = clock;
        this.pace = pace;
        this.gate = gate;
        this.link = link;
    }

    /** Hands over a command from a wire that numbers them by counting. */
    public void command(int index, Map<String, Object> params) {
        submit(List.of(numbered(index, params)));
    }

    /**
     * Gives a command the next number.
     *
     * @throws ProtocolException if the client is further ahead than an ack can tell
     */
    public Call numbered(int index, Map<String, Object> params) {
        Seat taken = seat;
        long ahead = ++received - (taken == null ? 0 : taken.viewer().acknowledged());
        if (ahead > Schema.MAX_COMMANDS_AHEAD && !hasEnded()) {
            throw new ProtocolException(
                    CloseCode.TOO_MANY_COMMANDS,
                    "more than %d commands are unacknowledged: wait for an update's ack before sending more"
                            .formatted(Schema.MAX_COMMANDS_AHEAD));
        }
        return Call.of(received, index, params);
    }

    /** Hands over one message's commands, which their wire has checked against the schema. They may follow the join at once. */
    public void submit(List<Call> calls) {
        if (hasEnded()) return;
        if (waiting.get() >= MAX_WAITING_CALLS) {
            dropped.addAndGet(calls.size());
        } else {
            waiting.addAndGet(calls.size());
            inbox.post(new Calls(calls));
        }
    }

    /** Notes the newest tick that the client says it has applied. */
    public void applied(long tick) {
        Seat taken = seat;
        if (taken != null) taken.viewer().noteApplied(tick);
    }

    /** Any thread may call this. */
    public Moment now() {
        return pace.now();
    }

    /** Says that the socket has closed or is being closed. The commands that came before still run. */
    public void leave(Departure.Reason reason) {
        if (hasLeft) return;
        hasLeft = true;
        inbox.post(() -> roster.leave(this, reason));
    }

    private boolean hasEnded() {
        Seat taken = seat;
        return hasLeft || (taken != null && taken.isVacated());
    }

    private final class Calls implements Inbox.Letter {
        private final List<Call> calls;
        private final @Nullable Verdict[] verdicts;
        private int droppedBefore;
        private boolean isAbusive;

        Calls(List<Call> calls) {
            this.calls = calls;
            this.verdicts = new Verdict[calls.size()];
        }

        @Override
        public void preview() {
            waiting.addAndGet(-calls.size());
            droppedBefore = dropped.getAndSet(0);
            gate.abuse().advanceTo(clock.tick());
            gate.abuse().count(droppedBefore);
            isAbusive = gate.abuse().isAbusive();
            for (int i = 0; i < verdicts.length; i++) verdicts[i] = gate.screen(calls.get(i), clock.tick());
        }

        @Override
        public void deliver() {
            Seat taken = seat;
            if (taken == null || taken.isVacated()) return;
            if (isAbusive) roster.expel(taken);
            taken.viewer().noteDroppedCommands(droppedBefore);
            // A command may kick its own sender.
            for (int i = 0; i < verdicts.length && !taken.isVacated(); i++) {
                roster.command(taken, calls.get(i), verdicts[i], gate.isSuperseded(calls.get(i)));
            }
        }
    }
}
