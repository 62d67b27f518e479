package dev.tickwire.internal.transport;

import dev.tickwire.internal.guard.LogThrottle;
import io.netty.channel.Channel;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs what goes wrong on a connection, so that a client who can make it happen can't fill the log, or get into it. */
final class FaultLog {
    private static final Logger LOG = LoggerFactory.getLogger(FaultLog.class);
    private static final LogThrottle THROTTLE = new LogThrottle(System::nanoTime, 5);

    private FaultLog() {}

    static void ours(String what, Throwable failure) {
        String ending = THROTTLE.admit(LogThrottle.kindOf(failure));
        if (ending != null) LOG.error("{}{}", what, ending, failure);
    }

    /** Logs a failure that Netty has passed on, and tells whether it was the peer's doing or the network's. */
    static boolean onChannel(Channel channel, Throwable failure) {
        Throwable cause =
                failure instanceof DecoderException && failure.getCause() != null ? failure.getCause() : failure;
        boolean isTheirs = cause instanceof IOException;
        // A decoder's message may quote what it was sent, which may be a token.
        if (isTheirs)
            LOG.debug(
                    "The link to {} broke: {}",
                    channel.remoteAddress(),
                    cause.getClass().getName());
        else ours("The connection from " + channel.remoteAddress() + " failed", failure);
        return isTheirs;
    }
}
