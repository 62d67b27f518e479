package dev.tickwire.internal.transport;

import dev.tickwire.internal.guard.Limit;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Hears of each limit that is reached, on any thread. */
public interface LimitListener {
    /** Counts a limit.
     *
     * @param address null unless it was one client's doing */
    void onLimit(Limit limit, @Nullable InetAddress address);
}
