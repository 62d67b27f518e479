package dev.tickwire.redis;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

public final class Await {
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    private Await() {}

    /** Runs assertions until they hold. */
    public static void eventually(Runnable assertions) {
        persist(() -> {
            assertions.run();
            return true;
        });
    }

    /** Tries something until it doesn't throw, and returns what it gives. */
    public static <T> T persist(Supplier<T> attempt) {
        long deadlineNanos = System.nanoTime() + DEADLINE.toNanos();
        while (true) {
            try {
                return attempt.get();
            } catch (AssertionError | RuntimeException notYet) {
                if (System.nanoTime() - deadlineNanos > 0) throw notYet;
                LockSupport.parkNanos(10_000_000);
            }
        }
    }
}
