package dev.tickwire.internal.engine;

import dev.tickwire.internal.replication.Verdict;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One connection's commands, from the inbox to their turns. It belongs to the instance's thread. */
final class CallQueue {
    /** A backlog of one tick is the buffer that keeps movement even, so it isn't worth telling. */
    private static final int LEAST_TOLD_TICKS = 2;

    /** A command that this tick takes, with why it is refused if it is. */
    record Turn(Call call, @Nullable Verdict verdict) {}

    final AbuseWatch abuse;
    private final Gate gate;
    private final int windowTicks;
    private final Queue<Call> waiting = new ArrayDeque<>(2);
    private final Queue<Turn> due = new ArrayDeque<>(2);
    private long watchedTick = -1;
    private int watchedTicks;
    private int leastBacklogTicks;

    CallQueue(Gate gate, int tickRate) {
        this.gate = gate;
        abuse = new AbuseWatch(tickRate);
        windowTicks = Math.max(1, tickRate / 2);
    }

    /** Adds commands, and returns how many more turns are due. All of a tick's come here before any has its turn. */
    int admit(List<Call> calls, long tick) {
        waiting.addAll(calls);
        int count = 0;
        for (; !waiting.isEmpty() && !gate.mustWait(waiting.element(), tick); count++) {
            Call call = waiting.remove();
            due.add(new Turn(call, gate.screen(call, tick, abuse)));
        }
        return count;
    }

    Turn next() {
        return due.remove();
    }

    boolean isEmpty() {
        return waiting.isEmpty() && due.isEmpty();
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
        long alike =
                waiting.stream().filter(call -> call.index() == first.index()).count();
        int backlogTicks = (int) alike / gate.perTick(first);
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
