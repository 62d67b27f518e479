package dev.tickwire.acceptance.hazards;

import static dev.tickwire.acceptance.hazards.Depot.clockOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.acceptance.wires.Ways;
import dev.tickwire.client.Client;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameView;
import dev.tickwire.client.Status;
import dev.tickwire.server.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** More than a link can take, on every wire at once. Each client checks each of its updates in full. */
class TrafficTest extends Hazards {
    private static final int CRATES = 1000;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Queue<Throwable> faults = new ConcurrentLinkedQueue<>();
    private final List<Client> clients = new ArrayList<>();

    /** @param clocks of its updates so far */
    private record Reader(String way, Valve valve, Client client, Queue<Integer> clocks) {}

    @AfterEach
    void nobodyWasMisledOrDropped() {
        assertThat(faults).isEmpty();
        assertThat(clients).extracting(Client::status).containsOnly(Status.CONNECTED);
    }

    private void startPatient(int crates) {
        start(Depot.game(crates, 50).stallDeadline(PATIENCE), Server.builder().silenceDeadline(PATIENCE));
    }

    private Client join(Client.Builder builder, boolean isLaden) {
        Client client = closeLater(builder.reconnect(false).build());
        Depot.Join join = new Depot.Join(clients.size(), isLaden);
        clients.add(client);
        client.onUpdate(update -> {
            try {
                Depot.check(update, join);
            } catch (AssertionError | RuntimeException fault) {
                faults.add(fault);
            }
        });
        client.connect(Map.of("name", join.name(), "laden", isLaden));
        return client;
    }

    private Reader ladenReader(String way) {
        Valve valve = valve(way);
        Client client = join(through(valve, way).silence(PATIENCE), true);
        Queue<Integer> clocks = new ConcurrentLinkedQueue<>();
        client.onUpdate(update -> clocks.add(clockOf(update)));
        return new Reader(way, valve, client, clocks);
    }

    private static GameView awaitClock(Client client, int clock) {
        return Ways.next(client, update -> clockOf(update) >= clock).join();
    }

    private static int awaitTicks(Client client, int ticks) {
        return clockOf(awaitClock(client, clockOf(client.latest()) + ticks));
    }

    @Test
    void aReaderThatStopsHasLittleKeptForItHarmsNobodyAndLeapsToThePresent() {
        startPatient(CRATES);
        List<Client> others = WAYS.stream().map(way -> join(direct(way), false)).toList();
        List<Reader> readers = WAYS.stream().map(this::ladenReader).toList();

        readers.forEach(reader -> reader.valve().shut());
        int stopped = awaitTicks(others.get(0), 1);
        int resumed = awaitTicks(others.get(0), 100);
        for (Client other : others) {
            assertThat(other.send("shout", Map.of("count", 1)).join().ok()).isTrue();
        }
        readers.forEach(reader -> reader.valve().open());

        for (Reader reader : readers) {
            assertThat(awaitClock(reader.client(), resumed).entities("Crate")).hasSize(CRATES);
            // All that was kept for it has arrived by now. Its pings alone would have let in 50 or more.
            assertThat(reader.clocks())
                    .as("the stale updates on %s", reader.way())
                    .filteredOn(clock -> clock > stopped && clock < resumed)
                    .hasSizeLessThan(20);
        }
    }

    @Test
    void writesThatStallWhileBuffersAreReusedGiveNobodyAnothersBytes() {
        startPatient(0);
        Client pacer = join(direct("packed"), false);
        List<Reader> readers = IntStream.range(0, 9)
                .mapToObj(i -> ladenReader(WAYS.get(i % WAYS.size())))
                .toList();

        // Half of them are written to while the rest of a message waits for each of the others.
        for (int round = 0; round < 6; round++) {
            for (int i = 0; i < readers.size(); i++) {
                if ((i + round) % 2 == 0) readers.get(i).valve().shut();
                else readers.get(i).valve().open();
            }
            awaitTicks(pacer, 20);
        }
        readers.forEach(reader -> reader.valve().open());

        int end = awaitTicks(pacer, 1);
        for (Reader reader : readers) {
            awaitClock(reader.client(), end);
            List<Integer> clocks = List.copyOf(reader.clocks());
            assertThat(IntStream.range(1, clocks.size()).map(i -> clocks.get(i) - clocks.get(i - 1)))
                    .as("the ticks between updates on %s, which show that its socket was full", reader.way())
                    .anyMatch(gap -> gap > 5);
        }
    }

    @Test
    void aViewOf50000ObjectsFillsOverASlowLinkForLongerThanASilenceOrAStallMayLast() {
        int crates = 50_000;
        Duration deadline = Duration.ofSeconds(10);
        start(Depot.game(crates, 5).stallDeadline(deadline), Server.builder().silenceDeadline(deadline));

        List<CompletableFuture<Long>> fills = new ArrayList<>();
        for (String way : WAYS) {
            Valve valve = valve(way);
            valve.slowTo(55_000);
            long startNanos = System.nanoTime();
            Client client = join(through(valve, way).silence(deadline), false);
            fills.add(Ways.next(client, update -> update.entities("Crate").size() == crates)
                    .thenApply(full -> System.nanoTime() - startNanos));
        }

        assertThat(fills.stream().map(CompletableFuture::join)).allMatch(nanos -> nanos > deadline.toNanos());
    }

    @Test
    void aThousandEventsInOneTickReachEveryoneInOrder() {
        startPatient(0);
        List<Queue<Fields>> heard = new ArrayList<>();
        for (String way : WAYS) {
            Queue<Fields> shouts = new ConcurrentLinkedQueue<>();
            join(direct(way), false).on("Shout", shouts::add);
            heard.add(shouts);
        }

        Client shouter = clients.get(0);
        assertThat(shouter.send("shout", Map.of("count", 1000)).join().ok()).isTrue();
        int later = awaitTicks(shouter, 5);

        clients.forEach(client -> awaitClock(client, later));
        List<String> said = IntStream.range(0, 1000).mapToObj(Depot::text).toList();
        assertThat(heard)
                .allSatisfy(shouts -> assertThat(shouts.stream().map(shout -> shout.getString("text")))
                        .containsExactlyElementsOf(said));
    }
}
