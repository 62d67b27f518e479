package dev.tickwire.internal.transport;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.session.Wire;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What one socket is waiting for, and since when: a hello, then its admission, and from then on signs of life. */
final class Vigil {
    private final Deadlines deadlines;
    private final Wire wire;
    private boolean greeted;
    private boolean admitted;
    private long sinceNanos;

    Vigil(Deadlines deadlines, Wire wire, long acceptedNanos) {
        this.deadlines = deadlines;
        this.wire = wire;
        this.sinceNanos = acceptedNanos;
    }

    void noteMessage() {
        greeted = true;
    }

    void noteAdmitted(long nowNanos) {
        admitted = true;
        sinceNanos = nowNanos;
    }

    void noteSignOfLife(long nowNanos) {
        if (admitted) sinceNanos = nowNanos;
    }

    boolean isGreeted() {
        return greeted;
    }

    boolean isAdmitted() {
        return admitted;
    }

    /** Returns what to close the socket with, if the wait has been too long. */
    @Nullable
    ProtocolException overdue(long nowNanos) {
        Duration allowed = admitted ? deadlines.silence() : deadlines.hello();
        if (nowNanos - sinceNanos < allowed.toNanos()) return null;
        long ms = allowed.toMillis();
        if (!greeted) {
            return new OverLimit(
                    Limit.HELLO_DEADLINE, CloseCode.HELLO_LATE, "no hello within %d ms of connecting".formatted(ms));
        }
        if (!admitted) {
            return OverLimit.tryLater(
                    Limit.HELLO_DEADLINE,
                    "the game's admission had not decided within %d ms of connecting".formatted(ms));
        }
        return new OverLimit(
                Limit.SILENCE,
                CloseCode.SILENT,
                wire == Wire.CATALOG
                        ? "no PING for %d ms".formatted(ms)
                        : "nothing heard for %d ms, not even a pong".formatted(ms));
    }
}
