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
import org.jspecify.annotations.Nullable;

/** One socket's way into an instance. Any one thread at a time may call it, and what it is told keeps its order. */
public final class Connection {
    final Seat seat;
    final Knock knock;
    final Link link;
    final CallQueue queue;
    private final Inbox inbox;
    private final Roster roster;
    private final Clock clock;
    private final Pace pace;

    // These are set on the instance's thread.
    private volatile @Nullable Viewer viewer;
    private volatile boolean isOver;
    /** The ack with which this connection began. */
    private long firstAck;

    /** What gives meaning to its references and ticks. */
    Mapping.Sender sender = Mapping.Sender.UNSEATED;

    long firstTick;
    long toldRttMs = -1;

    // These belong to the socket's thread.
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
        this.clock = clock;
        this.pace = pace;
        queue = new CallQueue(this, inbox, roster, turns, clock);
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
        queue.post(calls);
    }

    private void keepEarly(List<Call> calls) {
        if (early == null) early = new ArrayList<>();
        if (early.size() < CallQueue.MAX_PENDING_CALLS) early.addAll(calls);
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

    boolean isOver() {
        return isOver;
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

    /** A wire that counts commands counts on from the connection before. On another, the client numbers them. */
    long numberOf(Call call) {
        return counted > 0 ? firstAck + call.number() : call.number();
    }

    /** A farewell waits behind the commands that came before it, and a drop doesn't. */
    private void part(Parting parting) {
        if (isOver) return;
        if (!parting.mayReturn() && parting.reason() == Departure.Reason.LEFT && queue.isReminderDue()) {
            seat.giveUp();
            inbox.post(() -> part(parting));
        } else {
            roster.part(seat, parting);
        }
    }
}
