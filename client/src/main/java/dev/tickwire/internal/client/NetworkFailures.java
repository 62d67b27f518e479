package dev.tickwire.internal.client;

import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.util.Objects;

/** Puts a network failure in words. The JDK gives no message for the commonest ones. */
public final class NetworkFailures {
    private NetworkFailures() {}

    public static String describe(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof ConnectException)) root = root.getCause();
        if (root instanceof UnknownHostException
                || root instanceof UnresolvedAddressException
                || root.getCause() instanceof UnresolvedAddressException) {
            return "the host is unknown";
        }
        if (root instanceof ConnectException) return "no server takes the connection";
        return Objects.requireNonNullElse(root.getMessage(), root.toString());
    }
}
