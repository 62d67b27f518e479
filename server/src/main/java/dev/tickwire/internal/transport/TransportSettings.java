package dev.tickwire.internal.transport;

import org.jspecify.annotations.Nullable;

/**
 * All that sockets are held to.
 *
 * @param tls null for plain sockets
 */
public record TransportSettings(
        Deadlines deadlines,
        ConnectionLimits limits,
        TrustedProxies proxies,
        @Nullable Tls tls) {}
