package dev.tickwire.server;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Game;
import dev.tickwire.Identity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("sockets")
class RaceTest extends ServerFixture {
    private static final int CLIENTS = 200;

    private final BlockingQueue<CompletableFuture<Identity>> decisions = new LinkedBlockingQueue<>();

    /** With a game that locks short of its seats, most joins are overtaken on their way, and have to go elsewhere. */
    @ParameterizedTest
    @CsvSource({"8, 8", "16, 5"})
    void joinsThatRaceThroughASlowAdmissionFillEachInstanceExactly(int seats, int lockAt) throws Exception {
        Game.Builder<?> definition = Game.builder(
                        "lobby", Lobby.class, () -> new Lobby(log).lockingAt(lockAt == seats ? 0 : lockAt))
                .seats(seats)
                .tickRate(50)
                .grace(Duration.ZERO)
                .admission(applicant -> {
                    CompletableFuture<Identity> decision = new CompletableFuture<>();
                    decisions.add(decision);
                    return decision;
                });
        start(
                definition,
                Server.builder().helloDeadline(Duration.ofSeconds(PATIENCE_S)).silenceDeadline(Duration.ofMinutes(1)));
        List<RawClient> crowd = new ArrayList<>();
        List<CompletableFuture<Identity>> pending = new ArrayList<>();
        for (int i = 0; i < CLIENTS; i++) {
            crowd.add(raw().upgrade("/lobby").send(RawClient.binary(hello("P" + i)), RawClient.binary(add(1))));
            pending.add(decisions.poll(PATIENCE_S, TimeUnit.SECONDS));
        }
        assertThat(get("/lobby/instances").body()).isEqualTo("[]");

        Collections.shuffle(pending, new Random(1));
        ExecutorService deciders = Executors.newFixedThreadPool(8);
        pending.forEach(decision -> deciders.execute(() -> decision.complete(Identity.anonymous())));
        deciders.shutdown();
        Map<Long, Integer> counts = new HashMap<>();
        for (RawClient client : crowd)
            counts.merge(messages.readWelcome(client.next(RawClient.BINARY)), 1, Integer::sum);

        assertThat(counts.values()).hasSize(CLIENTS / lockAt).containsOnly(lockAt);
        for (RawClient client : crowd) client.send(RawClient.closeFrame(1000));
        List<String> lines = new ArrayList<>();
        while (lines.size() < CLIENTS + counts.size()) lines.add(requireNonNull(nextLog()));
        assertThat(lines).filteredOn(line -> line.endsWith("LEFT with 1")).hasSize(CLIENTS);
        assertThat(counts.keySet()).allMatch(id -> server.find(game, id).isEmpty());
    }
}
