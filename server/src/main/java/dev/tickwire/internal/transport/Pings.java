package dev.tickwire.internal.transport;

import dev.tickwire.internal.session.Wire;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/** One socket's pings: when the next is due, which are unanswered, and the round trip. Confined to its event loop. */
final class Pings {
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int MAX_UNANSWERED = 16;

    /** The catalog wire has a PING of its own, so these only time the link. Each pong costs a system call to read. */
    private static final long RTT_ONLY_NANOS = 4 * SECOND_NANOS;

    /** A client that could guess a ping could answer it early, and claim a shorter round trip than it has. */
    private static final SecureRandom NONCES = new SecureRandom();

    private record Ping(long nonce, long sentNanos) {}

    private final Queue<Ping> unanswered = new ArrayDeque<>(2);
    private final long periodNanos;
    private long dueNanos;
    private boolean wentAlone;

    // These two are also read by the game's thread.
    private volatile boolean overdue;
    private volatile Duration rtt = Duration.ZERO;

    Pings(Wire wire, Duration silenceDeadline, long nowNanos) {
        // A packed client with nothing to say stays alive by its pongs, so a short deadline needs quicker pings.
        periodNanos = wire == Wire.PACKED ? Math.min(SECOND_NANOS, silenceDeadline.toNanos() / 2) : RTT_ONLY_NANOS;
        dueNanos = nowNanos;
    }

    boolean isDue(long nowNanos) {
        return nowNanos - dueNanos >= 0 && unanswered.size() < MAX_UNANSWERED;
    }

    /** After a ping that went alone, the next goes early, so that the pings fall in with a quiet game's rare updates. */
    boolean wantsRide(long nowNanos) {
        return isDue(nowNanos) || (wentAlone && unanswered.isEmpty());
    }

    /** Notes that a ping is going out, and returns its payload. */
    long send(long nowNanos, boolean isAlone) {
        if (wentAlone && !isAlone) dueNanos = nowNanos - Sweep.PERIOD_NANOS / 2;
        wentAlone = isAlone;
        dueNanos += ((nowNanos - dueNanos) / periodNanos + 1) * periodNanos;
        long nonce = NONCES.nextLong();
        unanswered.add(new Ping(nonce, nowNanos));
        return nonce;
    }

    /** Takes a pong. It answers the earlier pings too, since a peer may answer only the latest. */
    void answer(byte[] payload, long nowNanos) {
        if (payload.length != Long.BYTES) return;
        long nonce = ByteBuffer.wrap(payload).getLong();
        if (unanswered.stream().noneMatch(ping -> ping.nonce() == nonce)) return;
        Ping answered = unanswered.remove();
        while (answered.nonce() != nonce) answered = unanswered.remove();
        rtt = Duration.ofNanos(nowNanos - answered.sentNanos());
        checkOverdue(nowNanos);
    }

    void checkOverdue(long nowNanos) {
        Ping oldest = unanswered.peek();
        overdue = oldest != null && nowNanos - oldest.sentNanos() > SECOND_NANOS;
    }

    /** Tells whether, at the last check, a ping had gone unanswered for over a second. */
    boolean isOverdue() {
        return overdue;
    }

    Duration rtt() {
        return rtt;
    }
}
