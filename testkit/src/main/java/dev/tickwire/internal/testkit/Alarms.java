package dev.tickwire.internal.testkit;

import dev.tickwire.internal.client.Timers;
import java.util.ArrayList;
import java.util.List;

/**
 * One client's timers. While a test keeps its link down they stay silent, so that the client neither runs out of tries nor
 * makes the test wait for its next one.
 */
final class Alarms implements Timers {
    private final Timeline time;
    private final List<Pending> pending = new ArrayList<>();
    private boolean isMuted;

    private final class Pending implements Alarm {
        final Runnable task;

        Pending(Runnable task) {
            this.task = task;
        }

        void ring() {
            if (!isMuted && pending.remove(this)) task.run();
        }

        @Override
        public void cancel() {
            pending.remove(this);
        }
    }

    Alarms(Timeline time) {
        this.time = time;
    }

    @Override
    public long millis() {
        return time.millis();
    }

    @Override
    public Alarm after(long millis, Runnable task) {
        Pending alarm = new Pending(task);
        pending.add(alarm);
        time.after(millis, alarm::ring);
        return alarm;
    }

    boolean isMuted() {
        return isMuted;
    }

    void mute() {
        isMuted = true;
    }

    /** Rings all that wait, due or not. A client with no link has only one, which is for its next try. */
    void ringAll() {
        isMuted = false;
        List.copyOf(pending).forEach(Pending::ring);
    }
}
