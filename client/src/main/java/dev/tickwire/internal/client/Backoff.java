package dev.tickwire.internal.client;

import dev.tickwire.internal.wire.CloseCode;
import java.util.OptionalLong;
import java.util.random.RandomGenerator;

/** Decides by close code whether a client tries again, and when. */
final class Backoff {
    private static final long FIRST_WAIT_MILLIS = 500;
    private static final long LONGEST_WAIT_MILLIS = 30_000;

    /** A server holds a seat this long by default, and waits that kept doubling could step over the end of it. */
    private static final long HURRY_MILLIS = 30_000;

    private static final long LONGEST_HURRIED_WAIT_MILLIS = 4000;
    private static final int MAX_RETRIES_OF_A_FIRST_CONNECT = 3;
    private static final int MAX_HOPS = 3;

    private final RandomGenerator random;
    private boolean hasPlayed;
    private int retries;
    private int hops;
    private long hurryUntilMillis;

    Backoff(RandomGenerator random) {
        this.random = random;
    }

    /** Notes that a link has brought state. */
    void reset() {
        hasPlayed = true;
        retries = 0;
        hops = 0;
    }

    /** Returns how many waits there have been since a link last brought state. */
    int retries() {
        return retries;
    }

    /** Counts a move to another node, and tells whether it may be made. */
    boolean hop() {
        return ++hops <= MAX_HOPS;
    }

    /** Returns the wait before the next try, or nothing if there is to be none. */
    OptionalLong millisAfter(int code, long nowMillis) {
        boolean triesAgain = hasPlayed
                ? CloseCode.isWorthRetrying(code)
                : isLostLink(code) && retries < MAX_RETRIES_OF_A_FIRST_CONNECT;
        if (!triesAgain) return OptionalLong.empty();
        if (retries == 0) hurryUntilMillis = nowMillis + (isLostLink(code) ? HURRY_MILLIS : 0);
        hops = 0;
        long cap = nowMillis < hurryUntilMillis ? LONGEST_HURRIED_WAIT_MILLIS : LONGEST_WAIT_MILLIS;
        double wait = Math.min((double) cap, Math.scalb((double) FIRST_WAIT_MILLIS, retries++));
        return OptionalLong.of(Math.round(wait * (1 - random.nextDouble() / 2)));
    }

    private static boolean isLostLink(int code) {
        return code == CloseCode.LINK_LOST || code == CloseCode.SILENT || code == CloseCode.HELLO_LATE;
    }
}
