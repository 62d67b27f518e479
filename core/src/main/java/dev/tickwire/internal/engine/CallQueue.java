package dev.tickwire.internal.engine;

import dev.tickwire.internal.replication.Verdict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** One connection's commands, from the inbox to their turns. It belongs to the instance's thread. */
final class CallQueue {
    /** A backlog of one tick is the buffer that keeps movement even, so it isn't worth telling. */
    private static final int LEAST_TOLD_TICKS = 2;

    final AbuseWatch abuse;
    private final Gate gate;
    private final Set<String> roles;
    private final int windowTicks;
    private final Queue<Call> waiting = new ArrayDeque<>(0);
    /** How many of those there are of each command, by its index. */
    private final Map<Integer, Integer> waitingCounts = new HashMap<>(0);

    private long watchedTick = -1;
    private int watchedTicks;
    private int leastBacklogTicks;

    CallQueue(Gate gate, Set<String> roles, int tickRate) {
        this.gate = gate;
        this.roles = roles;
        abuse = new AbuseWatch(tickRate);
        windowTicks = Math.max(1, tickRate / 2);
    }

    /**
     * Adds commands, and returns those that this tick takes, with a fault for each that is refused. All of a tick's come
     * here before any has its turn.
     */
    @SuppressWarnings("ReferenceEquality") // It only saves a copy.
    List<Call> admit(List<Call> calls, long tick) {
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

    /** Tells whether any must wait for a later tick. */
    boolean isBacklogged() {
        return !waiting.isEmpty();
    }

    /**
     * Call this once in each tick that leaves a backlog. After half a second of them it returns the shortest, in ticks,
     * and otherwise zero.
     */
    int watchBacklog(long tick) {
        Call first = waiting.element();
        int backlogTicks = waitingCounts.getOrDefault(first.index(), 0) / gate.perTick(first);
        if (watchedTick != tick - 1) watchedTicks = 0;
        watchedTick = tick;
        if (backlogTicks < LEAST_TOLD_TICKS) {
            watchedTicks = 0;
            return 0;
        }
        leastBacklogTicks = watchedTicks == 0 ? backlogTicks : Math.min(leastBacklogTicks, backlogTicks);
        watchedTicks = (watchedTicks + 1) % windowTicks;
        return watchedTicks == 0 ? leastBacklogTicks : 0;
    }
}
