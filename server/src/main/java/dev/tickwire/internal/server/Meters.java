package dev.tickwire.internal.server;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.guard.Counts;
import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.LogThrottle;
import dev.tickwire.internal.seating.Directory;
import dev.tickwire.internal.transport.LimitListener;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.LongStream;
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
    /** Those that read from the server, and would keep it from being collected. */
    private final List<Meter> readers = new ArrayList<>();

    private final LogThrottle throttle = new LogThrottle(System::nanoTime, 1);

    Meters(MeterRegistry registry) {
        this.registry = registry;
        for (Limit limit : Limit.values())
            reached.put(limit, registry.counter("tickwire.limits.reached", "limit", limit.setting));
        hungTicks = registry.counter("tickwire.ticks.hung");
        ticksGivenUp = registry.counter("tickwire.ticks.dropped");
    }

    void gauge(String name, Supplier<Number> value, String... tags) {
        readers.add(Gauge.builder(name, value).tags(tags).register(registry));
    }

    /** Returns the timer of a game's ticks. Its buckets reach from a tick that does nothing to one that hangs. */
    Timer tickTimer(String game) {
        Duration[] buckets = LongStream.of(100, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 250_000, 1_000_000)
                .mapToObj(micros -> Duration.of(micros, ChronoUnit.MICROS))
                .toArray(Duration[]::new);
        return Timer.builder("tickwire.tick")
                .tag("game", game)
                .serviceLevelObjectives(buckets)
                .register(registry);
    }

    void publish(String game, Directory directory) {
        Counts counts = directory.reports().counts;
        Tags tags = Tags.of("game", game);
        gauge("tickwire.instances", directory::size, "game", game);
        gauge("tickwire.players", counts::players, "game", game);
        counter("tickwire.sent.bytes", counts.bytes, tags);
        counter("tickwire.updates", counts.updates, tags.and("outcome", "sent"));
        counter("tickwire.updates", counts.skippedUpdates, tags.and("outcome", "skipped"));
        counter("tickwire.commands", counts.appliedCommands, tags.and("outcome", "applied"));
        counter("tickwire.commands", counts.refusedCommands, tags.and("outcome", "refused"));
        counter("tickwire.joins", counts.joins, tags);
        counter("tickwire.resumes", counts.resumes, tags);
        counter("tickwire.redirects", counts.redirects, tags);
        counter("tickwire.failures", counts.failures, tags);
        counts.departures.forEach((reason, count) -> counter(
                "tickwire.departures", count, tags.and("reason", reason.name().toLowerCase(Locale.ROOT))));
    }

    void publish(Membership membership) {
        if (membership.view() == null) return;
        gauge(
                "tickwire.cluster.connected",
                () -> requireNonNull(membership.view()).isConnected() ? 1 : 0);
        gauge(
                "tickwire.cluster.nodes",
                () -> requireNonNull(membership.view()).nodes().size());
    }

    private void counter(String name, LongAdder count, Tags tags) {
        readers.add(FunctionCounter.builder(name, count, LongAdder::doubleValue)
                .tags(tags)
                .register(registry));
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
        readers.forEach(registry::remove);
    }
}
