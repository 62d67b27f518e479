package dev.tickwire.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Scheduled;
import dev.tickwire.Timers;
import java.time.Duration;
import java.util.Comparator;
import java.util.TreeSet;

/** An instance's timers, in the order in which they fall due and then in which they were set. */
final class TimerQueue implements Timers {
    private final Clock clock;
    private final TreeSet<Timer> waiting = new TreeSet<>(
            Comparator.<Timer>comparingLong(timer -> timer.dueTick).thenComparingLong(timer -> timer.number));
    private long timersSet;

    TimerQueue(Clock clock) {
        this.clock = clock;
    }

    @Override
    public Scheduled after(Duration delay, Runnable task) {
        return set(delay, false, task);
    }

    @Override
    public Scheduled every(Duration period, Runnable task) {
        if (period.isNegative() || period.isZero()) {
            throw new IllegalArgumentException("A timer's period is " + period + ". Give more than zero.");
        }
        return set(period, true, task);
    }

    @Override
    public long ticksIn(Duration duration) {
        return clock.ticksIn(duration);
    }

    /** Returns the tick on which the first is due, or the last there is. */
    long nextTick() {
        return waiting.isEmpty() ? Long.MAX_VALUE : waiting.first().dueTick;
    }

    void runDue() {
        while (nextTick() <= clock.tick()) {
            Timer timer = requireNonNull(waiting.pollFirst());
            if (timer.repeats) timer.enqueue();
            timer.task.run();
        }
    }

    private Timer set(Duration interval, boolean repeats, Runnable task) {
        clock.requireOwnThread();
        Timer timer = new Timer(interval, repeats, requireNonNull(task, "task"));
        timer.enqueue();
        return timer;
    }

    private final class Timer implements Scheduled {
        final long number = timersSet++;
        final long startTick = clock.tick();
        final Duration interval;
        final boolean repeats;
        final Runnable task;
        long runs;
        long dueTick;

        Timer(Duration interval, boolean repeats, Runnable task) {
            this.interval = interval;
            this.repeats = repeats;
            this.task = task;
        }

        // Each time is counted from the start, so that rounding to ticks doesn't add up.
        void enqueue() {
            dueTick = Math.max(clock.tick() + 1, startTick + clock.ticksIn(interval.multipliedBy(++runs)));
            waiting.add(this);
        }

        @Override
        public void cancel() {
            clock.requireOwnThread();
            waiting.remove(this);
        }
    }
}
