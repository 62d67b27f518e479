package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Departure;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.model.Mapping;
import dev.tickwire.internal.replication.Moment;
import dev.tickwire.internal.replication.Pace;
import dev.tickwire.internal.replication.Viewer;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import dev.tickwire.internal.wire.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One socket's way into an instance. Any one thread at a time may call it, and what it is told keeps its order. */
public final class Connection {
    /** Past this many commands that wait for a tick, more are dropped unanswered. A client that waits for acks has 255 at most. */
    private static final int MAX_WAITING_CALLS = 4096;

    final Seat seat;
    final Knock knock;
    final Link link;
    private final Inbox inbox;
    private final Roster roster;
    private final Turns turns;
    private final Clock clock;
    private final Pace pace;
    private final CallQueue queue;
    private final AtomicInteger waiting = new AtomicInteger();
    private final AtomicInteger dropped = new AtomicInteger();

    // These are set on the instance's thread.
    private volatile @Nullable Viewer viewer;
    private volatile boolean isOver;
    /** The ack with which this connection began. */
    private long firstAck;

    /** What gives meaning to its references and ticks. */
    Mapping.Sender sender = Mapping.Sender.UNSEATED;

    long firstTick;
    long toldRttMs = -1;
    /** Whether an empty letter is on its way to bring a backlog its next tick. */
    private boolean isReminderDue;

    private boolean isOusted;

    // These belong to the socket's.
    private @Nullable Runnable onHeard;
    /** The commands that came before the seat, in case that has to be found elsewhere. */
    private @Nullable List<Call> early;

    private long counted;
    private boolean hasEnded;

    Connection(Seat seat, Knock knock, Inbox inbox, Roster roster, Turns turns, Clock clock, Pace pace) {
        this.seat = seat;
        this.knock = knock;
        link = knock.link();
        this.inbox = inbox;
        this.roster = roster;
        this.turns = turns;
        this.clock = clock;
        this.pace = pace;
        queue = new CallQueue(seat.gate, knock.entrant().identity().roles(), clock.tickRate());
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
        Viewer seated = viewer;
        long ahead = ++counted - (seated == null ? 0 : seated.acknowledged() - firstAck);
        if (ahead > Schema.MAX_COMMANDS_AHEAD && !hasEnded && !isOver) {
            throw new OverLimit(
                    Limit.COMMANDS_AHEAD,
                    CloseCode.TOO_MANY_COMMANDS,
                    "more than %d commands are unacknowledged: wait for an update's ack before sending more"
                            .formatted(Schema.MAX_COMMANDS_AHEAD));
        }
        return Call.of(counted, index, params);
    }

    /** Hands over one message's commands, which their wire has checked against the schema. They may follow the join at once. */
    public void submit(List<Call> calls) {
        if (viewer == null) keepEarly(calls);
        else early = null;
        if (hasEnded || isOver) return;
        noteHeard();
        if (waiting.get() >= MAX_WAITING_CALLS) {
            dropped.addAndGet(calls.size());
        } else {
            waiting.addAndGet(calls.size());
            inbox.post(new Calls(calls));
        }
    }

    private void keepEarly(List<Call> calls) {
        if (early == null) early = new ArrayList<>();
        if (early.size() < MAX_WAITING_CALLS) early.addAll(calls);
    }

    /** Carries on from the same socket's way into an instance that could not seat it after all. */
    public void succeed(Connection bounced) {
        counted = bounced.counted;
        if (bounced.early != null) submit(bounced.early);
    }

    /** Notes the newest tick that the client says it has applied. */
    public void applied(long tick) {
        noteHeard();
        Viewer seated = viewer;
        if (seated != null) seated.noteApplied(tick);
    }

    /** Any thread may call this. */
    public Moment now() {
        return pace.now();
    }

    /** Says that the socket has closed or is being closed. */
    public void end(Parting parting) {
        if (hasEnded) return;
        hasEnded = true;
        inbox.post(() -> part(parting));
    }

    /** Sets what to run when the client first shows that it has had its welcome. */
    void whenHeard(Runnable task) {
        onHeard = task;
    }

    private void noteHeard() {
        Runnable task = onHeard;
        if (task == null || viewer == null) return;
        onHeard = null;
        task.run();
    }

    // The rest runs on the instance's thread.

    void begin(Viewer seated, Mapping.Sender meanings) {
        sender = meanings;
        firstTick = clock.tick();
        firstAck = seated.consumed();
        viewer = seated;
    }

    /** Returns null until it has been welcomed. */
    public @Nullable Insight insight() {
        Viewer seated = viewer;
        return seated == null ? null : new Insight(this, seated);
    }

    Viewer viewer() {
        return requireNonNull(viewer);
    }

    /** Drops the commands that have not had their turn, and all that follow. */
    void markOver() {
        isOver = true;
    }

    void refuse(int code, String reason) {
        markOver();
        link.close(code, reason);
    }

    /** Refuses it, unless all that it would be told is to try again, and the server can do that for it. */
    void bounce(int code, String reason) {
        Runnable reseat = knock.reseat();
        if (reseat == null || code != CloseCode.TRY_LATER) {
            refuse(code, reason);
        } else {
            markOver();
            reseat.run();
        }
    }

    /** Says that a newer connection takes over in this tick, so that commands which won't run spend none of the seat's rates. */
    void markOusted() {
        isOusted = true;
    }

    /** A wire that counts commands counts on from the connection before. On another, the client numbers them. */
    long numberOf(Call call) {
        return counted > 0 ? firstAck + call.number() : call.number();
    }

    private void part(Parting parting) {
        if (isOver) return;
        if (!parting.mayReturn() && parting.reason() == Departure.Reason.LEFT && isReminderDue) {
            seat.giveUp();
            inbox.post(() -> part(parting));
        } else {
            roster.part(seat, parting);
        }
    }

    /** One message's commands. One with none brings a backlog its next tick. */
    private final class Calls implements Inbox.Letter {
        private final List<Call> calls;
        private List<Call> due = List.of();
        private int droppedBefore;
        private boolean isAbusive;

        Calls(List<Call> calls) {
            this.calls = calls;
        }

        @Override
        public void preview() {
            if (isOver || (isOusted && !calls.isEmpty())) return;
            droppedBefore = dropped.get() == 0 ? 0 : dropped.getAndSet(0);
            queue.abuse.advanceTo(clock.tick());
            queue.abuse.count(droppedBefore);
            isAbusive = queue.abuse.isAbusive();
            due = queue.admit(calls, clock.tick());
            waiting.addAndGet(-due.size());
        }

        @Override
        public void deliver() {
            if (isOver) return;
            if (isAbusive) roster.expel(seat);
            if (droppedBefore > 0) viewer().noteDroppedCommands(droppedBefore);
            // A command may kick its own sender.
            for (int i = 0; i < due.size() && !isOver; i++) turns.take(Connection.this, due.get(i));
            if (calls.isEmpty()) isReminderDue = false;
            if (isOver || isReminderDue || !queue.isBacklogged()) return;
            isReminderDue = true;
            inbox.post(new Calls(List.of()));
            turns.reportBacklog(viewer(), queue.watchBacklog(clock.tick()));
        }
    }
}
