package dev.tickwire.internal.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.LogThrottle;
import dev.tickwire.internal.transport.LimitListener;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A server's metrics, and its log of the limits that an operator must hear of. No tag comes from a client. */
final class Meters implements LimitListener {
    private static final Logger LOG = LoggerFactory.getLogger(Meters.class);

    final Counter hungTicks;
    final Counter ticksGivenUp;

    private final MeterRegistry registry;
    private final Map<Limit, Counter> reached = new EnumMap<>(Limit.class);
    private final List<Gauge> gauges = new ArrayList<>();
    private final LogThrottle throttle = new LogThrottle(System::nanoTime, 1);

    Meters(MeterRegistry registry) {
        this.registry = registry;
        for (Limit limit : Limit.values())
            reached.put(limit, registry.counter("tickwire.limit.reached", "limit", limit.setting));
        hungTicks = registry.counter("tickwire.ticks.hung");
        ticksGivenUp = registry.counter("tickwire.ticks.skipped");
    }

    void gauge(String name, Supplier<Number> value, String... tags) {
        gauges.add(Gauge.builder(name, value).tags(tags).register(registry));
    }

    @Override
    public void onLimit(Limit limit, @Nullable InetAddress address) {
        requireNonNull(reached.get(limit)).increment();
        String ending = limit.isLogged ? throttle.admit(limit) : null;
        if (ending == null) return;
        String where = address == null ? "" : ", at a client from " + NetUtil.toAddressString(address);
        LOG.warn("The limit {} is reached{}{}", limit.setting, where, ending);
    }

    /** The registry may outlast the server, and be given to the next. */
    void close() {
        gauges.forEach(registry::remove);
    }
}
