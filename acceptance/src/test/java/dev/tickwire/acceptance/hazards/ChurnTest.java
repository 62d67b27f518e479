package dev.tickwire.acceptance.hazards;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.Player;
import dev.tickwire.client.Client;
import dev.tickwire.server.Server;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Joins, resumes, the ends of holds and the ends of instances all fall within a few ticks of each other, on real threads. */
class ChurnTest extends Hazards {
    private static final Executor LOGIN = CompletableFuture.delayedExecutor(2, MILLISECONDS);
    private static final Set<String> ENDINGS = Set.of("LEFT", "DROPPED", "INSTANCE_ENDED", "EMPTY", "ENDED");

    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger instances = new AtomicInteger();
    private final AtomicInteger seats = new AtomicInteger();
    private final AtomicInteger saves = new AtomicInteger();
    private final AtomicInteger joins = new AtomicInteger();
    private final Set<String> endings = ConcurrentHashMap.newKeySet();

    private volatile Executor database = CompletableFuture.delayedExecutor(100, MILLISECONDS);
    private volatile boolean isOver;
    private List<Future<Void>> crowd;

    record Join() {}

    static final class Guest extends Player {}

    final class Inn extends Instance<Join, Guest> {
        @Override
        protected void onCreate(Creation creation) {
            instances.incrementAndGet();
            timers().after(Duration.ofMillis(random().nextInt(400)), () -> end("closing time"));
        }

        @Override
        protected Guest onJoin(Arrival<Join> arrival) {
            seats.incrementAndGet();
            joins.incrementAndGet();
            return new Guest();
        }

        @Command
        void order(Guest guest) {}

        @Override
        protected void onLeave(Guest guest, Departure departure) {
            save(seats, departure.reason());
        }

        @Override
        protected void onDispose(Disposal disposal) {
            save(instances, disposal.reason());
        }

        private void save(AtomicInteger count, Enum<?> why) {
            saves.incrementAndGet();
            count.decrementAndGet();
            endings.add(why.name());
            track(CompletableFuture.runAsync(saves::decrementAndGet, database));
        }
    }

    @BeforeEach
    void churn() throws InterruptedException {
        start(
                Game.builder("inn", Inn.class, Inn::new)
                        .tickRate(100)
                        .sendRate(100)
                        .seats(3)
                        .grace(Duration.ofMillis(60))
                        .roomsOnDemand()
                        .admission(applicant -> CompletableFuture.supplyAsync(Identity::anonymous, LOGIN)),
                Server.builder().metrics(meters));
        crowd = IntStream.range(0, 9)
                .mapToObj(seed -> threads.submit(() -> comeAndGo(WAYS.get(seed % 3), new SplittableRandom(seed))))
                .toList();
        await(() -> joins.get() >= 150 && endings.containsAll(ENDINGS));
        assertThat(endings).containsAll(ENDINGS);
    }

    @AfterEach
    void disperse() throws Exception {
        isOver = true;
        for (Future<Void> visitor : crowd) visitor.get(30, SECONDS);
        threads.shutdown();
    }

    private Void comeAndGo(String way, RandomGenerator random) throws IOException {
        Valve valve = valve(way);
        Client.Builder builder = through(valve, way).timeout(Duration.ofSeconds(20));
        boolean wantsRoom = !way.equals("tcp") && random.nextBoolean();
        while (!isOver) {
            if (wantsRoom) builder.room("room" + random.nextInt(2));
            try (Client client = builder.build()) {
                CompletableFuture<Void> joined = client.connectAsync(Map.of());
                int choice = random.nextInt(5);
                // One in five gives up at some step of its join, and the others once they are seated or turned away.
                awaitQuietly(joined, choice == 0 ? random.nextInt(15) : 1000);
                if (choice <= 2) valve.cut();
                boolean isSeated = joined.isDone() && !joined.isCompletedExceptionally();
                if (choice == 2 && isSeated) awaitQuietly(client.send("order"), 500);
            }
        }
        valve.close();
        return null;
    }

    private static void awaitQuietly(CompletableFuture<?> future, int millis) {
        future.handle((result, failure) -> true)
                .completeOnTimeout(false, millis, MILLISECONDS)
                .join();
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        long endNanos = System.nanoTime() + SECONDS.toNanos(40);
        while (!condition.getAsBoolean() && System.nanoTime() - endNanos < 0) Thread.sleep(10);
    }

    private Map<String, Integer> counts() {
        return Map.of(
                "instances", instances.get(),
                "seats", seats.get(),
                "saves", saves.get(),
                "the server's instances",
                        (int) meters.get("tickwire.instances").gauge().value(),
                "the server's connections",
                        (int) meters.get("tickwire.connections").gauge().value());
    }

    @Test
    void everyCountReturnsToZeroOnceTheCrowdHasGone() throws Exception {
        disperse();

        await(() -> counts().values().stream().allMatch(count -> count == 0));
        assertThat(counts())
                .allSatisfy((name, count) -> assertThat(count).as(name).isZero());
    }

    @Test
    void aCloseInTheThickOfItReturnsOnlyWhenEverySaveHasFinished() {
        // Longer than the rest of a close takes.
        database = CompletableFuture.delayedExecutor(2500, MILLISECONDS);
        server.close();

        assertThat(List.of(instances.get(), seats.get(), saves.get())).containsOnly(0);
    }
}
