package dev.tickwire.internal.engine;

import dev.tickwire.internal.model.Settings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An instance's game time, which is counted in ticks, and the thread that moves it. */
final class Clock {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /** Some 35,000 years: as good as never, and far from overflowing. */
    private static final long MAX_SECONDS = 1L << 40;

    private final int tickRate;
    private final int sendRate;
    private long tick;
    private long stage;
    private @Nullable Thread thread;

    Clock(Settings settings) {
        tickRate = settings.tickRate();
        sendRate = settings.sendRate();
    }

    long tick() {
        return tick;
    }

    int tickRate() {
        return tickRate;
    }

    void advance() {
        tick++;
        beginStage();
    }

    /** A tick has two stages, so that a query in a client's command can't fix the positions that onTick's go by. */
    long stage() {
        return stage;
    }

    void beginStage() {
        stage++;
    }

    /** Sends are spread as evenly as whole ticks allow, so the one rate need not divide the other. */
    boolean isSendTick() {
        return sendsBy(tick) > sendsBy(tick - 1);
    }

    long lastSendTick() {
        return tickOfSend(sendsBy(tick));
    }

    long nextSendTick() {
        return tickOfSend(sendsBy(tick) + 1);
    }

    private long tickOfSend(long send) {
        return (send * tickRate + sendRate - 1) / sendRate;
    }

    /** Rounds up. A negative duration has passed already. */
    long ticksIn(Duration duration) {
        if (duration.isNegative()) return 0;
        long ofNanos = ((long) duration.toNanosPart() * tickRate + NANOS_PER_SECOND - 1) / NANOS_PER_SECOND;
        return Math.min(duration.toSeconds(), MAX_SECONDS) * tickRate + ofNanos;
    }

    void pinToThisThread() {
        thread = Thread.currentThread();
    }

    void requireOwnThread() {
        if (!Thread.currentThread().equals(thread)) {
            throw new IllegalStateException(
                    "An instance was called from the thread \"%s\", which is not its own. Hand the call to its executor()."
                            .formatted(Thread.currentThread().getName()));
        }
    }

    private long sendsBy(long someTick) {
        return someTick * sendRate / tickRate;
    }
}
