package dev.tickwire.internal.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.guard.LogThrottle;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports a tick that doesn't end, with its stack. It counts looks and not time, so a paused process is not taken for one. */
final class HangWatch {
    private static final Logger LOG = LoggerFactory.getLogger(HangWatch.class);

    private final GameThread watched;
    private final Duration deadline;
    private final long looksToHang;
    private final Runnable onHang;
    private final LogThrottle throttle = new LogThrottle(System::nanoTime, 5);
    private Pulse.@Nullable Step step;
    private long looks;

    HangWatch(GameThread watched, Duration deadline, Runnable onHang) {
        this.watched = watched;
        this.deadline = deadline;
        this.onHang = onHang;
        looksToHang = (deadline.toNanos() + Load.PERIOD_NANOS - 1) / Load.PERIOD_NANOS;
    }

    void look() {
        Pulse.Step now = watched.pulse.step();
        looks = now != null && now.equals(step) ? looks + 1 : 0;
        step = now;
        if (now == null || looks != looksToHang) return;
        Throwable where = new Throwable("where the tick is now");
        where.setStackTrace(requireNonNull(watched.thread()).getStackTrace());
        String ending = throttle.admit(this);
        if (ending != null) {
            LOG.error(
                    "{}: its tick has run for over {} ms, and holds up {} instances in all. Move slow work off the game's thread.{}",
                    now.engine(),
                    deadline.toMillis(),
                    watched.instances(),
                    ending,
                    where);
        }
        onHang.run();
    }
}
