package dev.tickwire.acceptance.badlink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.client.Timers;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Virtual time, in milliseconds. */
final class Timeline implements Timers {
    private record Task(long at, long number, Runnable action) {}

    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::at).thenComparingLong(Task::number));
    private long now;
    private long count;

    @Override
    public long millis() {
        return now;
    }

    @Override
    public Alarm after(long millis, Runnable action) {
        return at(now + millis, action);
    }

    Alarm at(long time, Runnable action) {
        assertThat(time).isGreaterThanOrEqualTo(now);
        Task task = new Task(time, count++, action);
        tasks.add(task);
        return () -> tasks.remove(task);
    }

    void every(long millis, Runnable action) {
        after(millis, () -> {
            every(millis, action);
            action.run();
        });
    }

    void runUntil(long time) {
        while (!tasks.isEmpty() && tasks.peek().at < time) {
            Task task = tasks.remove();
            now = task.at;
            task.action.run();
        }
        now = time;
    }
}
