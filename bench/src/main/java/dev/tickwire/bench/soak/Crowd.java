package dev.tickwire.bench.soak;

import static java.util.Objects.requireNonNull;

import dev.tickwire.Game;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.wire.Schema;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Keeps up the number of bots and a stream of vandals, all on one thread, and spreads their turns evenly over time. */
final class Crowd implements AutoCloseable {
    /** Each bot has one turn in so many of the crowd's. */
    private static final int GROUPS = 10;

    private static final int MOST_ARRIVALS_PER_GROUP = 15;
    private static final List<Way> WAYS = List.of(Way.values());

    private final EventLoopGroup thread = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final Game game = Orbit.game(Duration.ZERO, new Orbit.Books());
    private final Schema schema = Bridge.get().model(game).schema();
    private final CatalogCache catalogs = new CatalogCache();
    private final Map<Way, List<byte[]>> realWrites = new EnumMap<>(Way.class);
    private final List<Vandal> vandals = new ArrayList<>();
    private final @Nullable Guest[] guests;
    private final Site site;
    private final Plan plan;
    private final Tally tally;
    private final RandomGenerator random;
    private final Future<?> turns;
    private long dueMillis;
    private int group;
    private int names;

    Crowd(SoakServer.Ports ports, Plan plan, Tally tally) {
        this.plan = plan;
        this.tally = tally;
        site = new Site(thread.next(), ports.http(), ports.tcp());
        random = new SplittableRandom(plan.seed());
        guests = new Guest[plan.bots()];
        dueMillis = site.millis();
        turns = site.loop()
                .scheduleWithFixedDelay(this::takeDueTurns, 0, plan.turnMillis() / GROUPS, TimeUnit.MILLISECONDS);
        turns.addListener(stopped -> {
            if (!stopped.isCancelled()) tally.fault("the bots stopped: " + stopped.cause());
        });
    }

    /** Has everyone leave. Their sockets close within a moment, as long as this stays open. */
    void disperse() {
        turns.cancel(false);
        site.loop().execute(() -> {
            Arrays.stream(guests).filter(Objects::nonNull).forEach(Guest::leave);
            vandals.forEach(Vandal::leave);
        });
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(10, TimeUnit.SECONDS);
    }

    /** A busy loop runs this once for each pass over its sockets, which can take longer than a turn. */
    private void takeDueTurns() {
        long nowMillis = site.millis();
        dueMillis = Math.max(dueMillis, nowMillis - plan.turnMillis());
        for (; dueMillis < nowMillis; dueMillis += plan.turnMillis() / GROUPS) takeTurn();
    }

    private void takeTurn() {
        group = (group + 1) % GROUPS;
        int arrivals = 0;
        for (int place = group; place < guests.length; place += GROUPS) {
            Guest guest = guests[place];
            if (guest != null && !guest.isOver()) guest.takeTurn();
            else if (arrivals++ < MOST_ARRIVALS_PER_GROUP) replace(place, guest);
        }
        if (group == 0) vandals.removeIf(vandal -> !vandal.takeTurn());
        if (!realWrites.isEmpty()) addVandal();
    }

    private void replace(int place, @Nullable Guest old) {
        if (old != null && !old.firstWrites().isEmpty()) realWrites.put(old.way, old.firstWrites());
        Way way = WAYS.get(place % WAYS.size());
        guests[place] = new Guest(++names, way, way.protocol(schema, catalogs), site, plan, tally, random);
    }

    private void addVandal() {
        Way way = pick(List.copyOf(realWrites.keySet()));
        Vandal.Kind kind = pick(List.of(Vandal.Kind.values()));
        vandals.add(new Vandal(site, way, kind, requireNonNull(realWrites.get(way)), random));
        tally.count("vandals of the kind " + kind);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
