package dev.tickwire.internal.client;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;

/**
 * All that a {@link Session} takes from the outside world.
 *
 * @param random makes the seat's secret, and the jitter of retries
 * @param executor completes futures, and asks for tokens
 */
public record Surroundings(
        Link.Opener links, Timers timers, RandomGenerator random, Executor executor, Executor listenerExecutor) {

    /** Returns real sockets, the real clock, and random numbers that can't be guessed. */
    public static Surroundings real(Duration timeout, Executor listenerExecutor) {
        Link.Opener sockets = (request, listener) -> request.address().open(request, listener, timeout);
        return new Surroundings(sockets, Threads.TIMERS, new SecureRandom(), Threads.POOL, listenerExecutor);
    }

    /** Returns ones with no thread: all that a message or an alarm causes happens within the call that brings it. */
    public static Surroundings inline(Link.Opener links, Timers timers, RandomGenerator random) {
        return new Surroundings(links, timers, random, Runnable::run, Runnable::run);
    }
}
