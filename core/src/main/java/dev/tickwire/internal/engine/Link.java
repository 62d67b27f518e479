package dev.tickwire.internal.engine;

import dev.tickwire.internal.replication.FrameSink;
import java.time.Duration;

/** One connection's way out. The engine calls it on the instance's thread. */
public interface Link extends FrameSink {
    /** Closes the connection after whatever was sent. It is called once at most, and the reason may be of any length. */
    void close(int code, String reason);

    /** Returns the last measured round trip, or zero before the first. */
    Duration rtt();
}
