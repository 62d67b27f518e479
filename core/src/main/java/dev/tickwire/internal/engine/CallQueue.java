package dev.tickwire.internal.engine;

import dev.tickwire.internal.replication.Verdict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Takes one connection's commands through the inbox and the gate to their turns. Apart from {@link #post}, it belongs to the
 * instance's thread.
 */
final class CallQueue {
    /** Past this many commands that wait for a tick, more are dropped unanswered. A client that waits for acks has 255 at most. */
    static final int MAX_PENDING_CALLS = 4096;

    private final Connection connection;
    private final Inbox inbox;
    private final Roster roster;
    private final Turns turns;
    private final Clock clock;
    private final Gate gate;
    private final Set<String> roles;
    private final AbuseWatch abuse;
    private final BacklogWatch backlog;

    /** Counts the commands that are in the inbox or {@link #waiting}. */
    private final AtomicInteger pending = new AtomicInteger();

    private final AtomicInteger dropped = new AtomicInteger();

    /** Those that {@code perTick} has put off to a later tick, and all that came after them. */
    private final Queue<Call> waiting = new ArrayDeque<>(0);
    /** How many of those there are of each command, by its index. */
    private final Map<Integer, Integer> waitingCounts = new HashMap<>(0);

    private boolean isReminderDue;
    private boolean isOusted;

    CallQueue(Connection connection, Inbox inbox, Roster roster, Turns turns, Clock clock) {
        this.connection = connection;
        this.inbox = inbox;
        this.roster = roster;
        this.turns = turns;
        this.clock = clock;
        gate = connection.seat.gate;
        roles = connection.knock.entrant().identity().roles();
        abuse = new AbuseWatch(clock.tickRate());
        backlog = new BacklogWatch(clock.tickRate());
    }

    /** Takes one message's commands, on the socket's thread. */
    void post(List<Call> calls) {
        if (pending.get() >= MAX_PENDING_CALLS) {
            dropped.addAndGet(calls.size());
        } else {
            pending.addAndGet(calls.size());
            inbox.post(new Batch(calls));
        }
    }

    /** One message's commands. One with none is a reminder, which brings those that wait their next tick. */
    private final class Batch implements Inbox.Letter {
        private final List<Call> calls;
        private List<Call> due = List.of();
        private int droppedBefore;
        private boolean isAbusive;

        Batch(List<Call> calls) {
            this.calls = calls;
        }

        @Override
        public void preview() {
            if (connection.isOver() || (isOusted && !calls.isEmpty())) return;
            droppedBefore = dropped.get() == 0 ? 0 : dropped.getAndSet(0);
            abuse.advanceTo(clock.tick());
            abuse.count(droppedBefore);
            isAbusive = abuse.isAbusive();
            due = admit(calls, clock.tick());
            pending.addAndGet(-due.size());
        }

        @Override
        public void deliver() {
            if (connection.isOver()) return;
            if (isAbusive) roster.expel(connection.seat);
            if (droppedBefore > 0) connection.viewer().noteDroppedCommands(droppedBefore);
            // A command may kick its own sender.
            for (int i = 0; i < due.size() && !connection.isOver(); i++) turns.take(connection, due.get(i));
            if (calls.isEmpty()) isReminderDue = false;
            if (!connection.isOver() && !isReminderDue && !waiting.isEmpty()) remindNextTick();
        }
    }

    /** Adds commands, and returns those that this tick takes, with a fault for each that is refused. */
    @SuppressWarnings("ReferenceEquality") // It only saves a copy.
    private List<Call> admit(List<Call> calls, long tick) {
        if (calls.size() == 1 && waiting.isEmpty() && !gate.mustWait(calls.get(0), tick)) {
            Call screened = screen(calls.get(0), tick);
            return screened == calls.get(0) ? calls : List.of(screened);
        }
        List<Call> due = new ArrayList<>(calls.size());
        while (!waiting.isEmpty() && !gate.mustWait(waiting.element(), tick)) {
            waitingCounts.merge(waiting.element().index(), -1, Integer::sum);
            due.add(screen(waiting.remove(), tick));
        }
        for (Call call : calls) {
            if (waiting.isEmpty() && !gate.mustWait(call, tick)) {
                due.add(screen(call, tick));
            } else {
                waiting.add(call);
                waitingCounts.merge(call.index(), 1, Integer::sum);
            }
        }
        return due;
    }

    private Call screen(Call call, long tick) {
        Verdict verdict = gate.screen(call, roles, tick, abuse);
        return verdict == null ? call : Call.faulty(call.number(), call.index(), verdict);
    }

    private void remindNextTick() {
        isReminderDue = true;
        inbox.post(new Batch(List.of()));
        Call first = waiting.element();
        int backlogTicks = waitingCounts.getOrDefault(first.index(), 0) / gate.perTick(first);
        turns.reportBacklog(connection.viewer(), backlog.note(backlogTicks, clock.tick()));
    }

    /** Tells whether a reminder is on its way, for commands that have yet to have their turns. */
    boolean isReminderDue() {
        return isReminderDue;
    }

    /** Says that a newer connection takes over in this tick, so that commands which won't run spend none of the seat's rates. */
    void markOusted() {
        isOusted = true;
    }
}
