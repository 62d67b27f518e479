package dev.tickwire.internal.testkit;

import dev.tickwire.internal.client.Timers;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/** Virtual time. Tasks run in the order in which they fall due, and then in which they were set. */
public final class Timeline implements Timers {
    private final PriorityQueue<Task> tasks = new PriorityQueue<>();
    private final Queue<Runnable> immediate = new ConcurrentLinkedQueue<>();
    private long nowNanos;
    private long tasksSet;

    private final class Task implements Comparable<Task>, Alarm {
        final long number = tasksSet++;
        final long dueNanos;
        final Runnable action;

        Task(long dueNanos, Runnable action) {
            this.dueNanos = dueNanos;
            this.action = action;
        }

        @Override
        public int compareTo(Task other) {
            return dueNanos == other.dueNanos
                    ? Long.compare(number, other.number)
                    : Long.compare(dueNanos, other.dueNanos);
        }

        @Override
        public void cancel() {
            tasks.remove(this);
        }
    }

    public long nanos() {
        return nowNanos;
    }

    @Override
    public long millis() {
        return TimeUnit.NANOSECONDS.toMillis(nowNanos);
    }

    @Override
    public Alarm after(long millis, Runnable action) {
        return atNanos(nowNanos + TimeUnit.MILLISECONDS.toNanos(millis), action);
    }

    public Alarm atNanos(long dueNanos, Runnable action) {
        if (dueNanos < nowNanos) throw new IllegalArgumentException("A task can't be due in the past");
        Task task = new Task(dueNanos, action);
        tasks.add(task);
        return task;
    }

    /** Runs an action once the one in hand is over, before any time passes. Any thread may call this. */
    public void soon(Runnable action) {
        immediate.add(action);
    }

    /** Runs all that is due up to and at a time. */
    public void runUntilNanos(long endNanos) {
        runImmediate();
        while (!tasks.isEmpty() && tasks.element().dueNanos <= endNanos) {
            Task task = tasks.remove();
            nowNanos = task.dueNanos;
            task.action.run();
            runImmediate();
        }
        nowNanos = endNanos;
    }

    private void runImmediate() {
        for (Runnable action = immediate.poll(); action != null; action = immediate.poll()) action.run();
    }
}
