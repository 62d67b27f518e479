package dev.tickwire.internal.transport;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.guard.Quota;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts a server's connections, and each address's that have no seat. One that is over a limit is kept just long enough to
 * be told so, unless too many are being told already. Any thread may call it.
 */
final class Berths {
    private static final Logger LOG = LoggerFactory.getLogger(Berths.class);
    private static final int BURST_SECONDS = 10;
    private static final int MAX_BEING_REFUSED = 1024;
    private static final int MAX_BEING_REFUSED_PER_ADDRESS = 32;

    /** A subscriber to IPv6 has a whole /64 to pick from. */
    private static final int IPV6_PREFIX_BYTES = 8;

    private final int maxConnections;
    private final TrustedProxies proxies;
    private final LimitListener listener;
    private final Semaphore room;
    private final Semaphore roomToRefuse = new Semaphore(MAX_BEING_REFUSED);
    private final AddressCounts unseated;
    private final AddressCounts beingRefused = new AddressCounts(MAX_BEING_REFUSED_PER_ADDRESS);
    private final AddressBuckets requests;
    private final AtomicBoolean hasWarnedOfProxy = new AtomicBoolean();
    private final Quotas quotas;

    Berths(ConnectionLimits limits, TrustedProxies proxies, LimitListener listener) {
        this.proxies = proxies;
        this.listener = listener;
        maxConnections = limits.connections();
        room = new Semaphore(maxConnections);
        unseated = new AddressCounts(limits.unseatedPerAddress());
        requests = new AddressBuckets(
                (long) BURST_SECONDS * limits.requestsPerSecond(), Duration.ofSeconds(BURST_SECONDS));
        quotas = new Quotas(limits, listener);
    }

    int connections() {
        return maxConnections - room.availablePermits();
    }

    /** Returns null for a connection that is to be closed unread. */
    @Nullable
    Berth take(InetAddress peer) {
        Berth berth = new Berth(peer);
        berth.countAsUnseated();
        if (berth.refusal == null && !room.tryAcquire()) {
            berth.noteSeated();
            berth.refusal = OverLimit.tryLater(Limit.CONNECTIONS, "the server is full: it is at its maxConnections");
        }
        OverLimit refusal = berth.refusal;
        if (refusal == null || berth.tryCountAsBeingRefused()) return berth;
        listener.onLimit(refusal.limit, peer);
        return null;
    }

    /** Returns what an address is counted under, or null if it stands for many clients, or for the operator. */
    private @Nullable Object keyOf(InetAddress address) {
        if (address.isLoopbackAddress() || proxies.include(address)) return null;
        return address instanceof Inet6Address
                ? ByteBuffer.wrap(address.getAddress(), 0, IPV6_PREFIX_BYTES).getLong()
                : address;
    }

    /** One connection's place in the counts. Confined to its event loop. */
    final class Berth {
        private InetAddress address;
        private @Nullable OverLimit refusal;
        private @Nullable Object unseatedKey;
        private Runnable giveBack = room::release;

        private Berth(InetAddress peer) {
            address = peer;
        }

        /** Returns the client's, as far as is known. */
        InetAddress address() {
            return address;
        }

        /** Returns what it is to be turned away with, if anything. */
        @Nullable
        OverLimit refusal() {
            return refusal;
        }

        Quota quota() {
            Object key = keyOf(address);
            return key == null ? Quota.UNLIMITED : quotas.of(key, address);
        }

        /** A browser keeps six idle connections, so a roomful behind one address would use up what it may have. */
        boolean mayIdle() {
            return refusal == null && (unseatedKey == null || unseated.of(unseatedKey) <= unseated.limit / 2);
        }

        /** Makes it the connection of the client that a trusted proxy names, for good. */
        void noteUpgrade(List<String> forwardedFor) {
            if (!proxies.include(address)) {
                if (!forwardedFor.isEmpty() && !hasWarnedOfProxy.getAndSet(true)) {
                    LOG.warn(
                            "X-Forwarded-For from {} is ignored. If that is your proxy, give it to trustProxy(), or no limit can tell its clients apart.",
                            address.getHostAddress());
                }
                return;
            }
            address = proxies.clientOf(address, forwardedFor);
            if (refusal == null) countAsUnseated();
        }

        /** Charges its address for the connection, and again for each request after its first. */
        void noteRequest() {
            Object key = keyOf(address);
            if (refusal != null || key == null || requests.trySpend(key, System.nanoTime())) return;
            refusal = OverLimit.tryLater(Limit.REQUESTS, "this address has made too many requests: wait a moment");
        }

        void noteSeated() {
            if (unseatedKey != null) unseated.release(unseatedKey);
            unseatedKey = null;
        }

        void noteLimit(Limit limit) {
            listener.onLimit(limit, address);
        }

        void release() {
            noteSeated();
            giveBack.run();
        }

        private void countAsUnseated() {
            noteRequest();
            if (refusal != null) return;
            Object key = keyOf(address);
            if (key == null || unseated.tryTake(key)) {
                unseatedKey = key;
            } else {
                String reason = "this address has %d connections that have no seat yet".formatted(unseated.limit);
                refusal = OverLimit.tryLater(Limit.UNSEATED, reason);
            }
        }

        private boolean tryCountAsBeingRefused() {
            if (!roomToRefuse.tryAcquire()) return false;
            Object key = keyOf(address);
            if (key != null && !beingRefused.tryTake(key)) {
                roomToRefuse.release();
                return false;
            }
            giveBack = () -> {
                if (key != null) beingRefused.release(key);
                roomToRefuse.release();
            };
            return true;
        }
    }
}
