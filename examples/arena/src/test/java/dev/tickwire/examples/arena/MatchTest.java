package dev.tickwire.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.client.Client;
import dev.tickwire.client.Fields;
import dev.tickwire.client.Outcome;
import dev.tickwire.client.Snapshot;
import dev.tickwire.server.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Plays the whole game, over real sockets. */
class MatchTest {
    private static final Duration LONG_ROUND = Duration.ofMinutes(10);

    private final List<Client> clients = new ArrayList<>();
    private Server server;

    @AfterEach
    void stop() {
        clients.forEach(Client::close);
        server.close();
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void aKillIsScoredAndAnnouncedAndItsVictimRespawns() {
        start(0, LONG_ROUND);
        Client ada = join("Ada");
        Client bob = join("Bob");
        CompletableFuture<Fields> kill = next(ada, "Kill");
        CompletableFuture<Snapshot> wrecked = when(ada, view -> view.me().getInt("health") == 0);

        holdFire(bob); // He arrives facing her.

        assertThat(nameOf(kill.join(), "killer")).isEqualTo("Bob");
        assertThat(nameOf(kill.join(), "victim")).isEqualTo("Ada");
        assertThat(leaderboard(wrecked.join())).containsExactly("Bob 1", "Ada 0");
        long wreckedAt = wrecked.join().tick();
        Snapshot reborn = when(ada, view -> view.tick() > wreckedAt && view.me().getInt("health") > 0)
                .join();
        assertThat(reborn.me().getInt("health")).isEqualTo(100);
        assertThat((long) reborn.me().getInt("shieldEndsAt")).isGreaterThan(wreckedAt + Ship.SHIELD_TICKS);
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void theResultsStandUntilTheNextRoundClearsThem() {
        start(0, Duration.ofSeconds(8));
        Client ada = join("Ada");
        Client bob = join("Bob");
        CompletableFuture<Snapshot> won =
                when(ada, view -> isIn(view, "RESULTS") && leaderboard(view).contains("Bob 1"));
        holdFire(bob);
        assertThat(won.join().entities("Bullet")).isEmpty();

        bob.close();
        Snapshot afterBob = when(ada, view -> view.players().size() == 1).join();
        assertThat(leaderboard(afterBob)).containsExactly("Bob 1", "Ada 0");

        Snapshot next = when(
                        ada,
                        view -> isIn(view, "FIGHT") && view.tick() > won.join().tick())
                .join();
        assertThat(leaderboard(next)).containsExactly("Ada 0");
    }

    @Test
    void aBoostIsRefusedOnceTheFuelIsSpent() {
        start(0, LONG_ROUND);
        Client ada = join("Ada");

        List<CompletableFuture<Outcome>> boosts =
                Stream.generate(() -> ada.send("boost")).limit(10).toList();

        assertThat(boosts.subList(0, 3)).allMatch(boost -> boost.join().ok());
        assertThat(boosts.subList(3, 10))
                .anyMatch(boost -> boost.join().reason().equals("Out of fuel"));
    }

    @Test
    void aShipWhoseCommandsStopCoastsToRest() {
        start(0, LONG_ROUND);
        Client ada = join("Ada");

        Stream.generate(() -> ada.send("fly", controls(true, false)))
                .limit(10)
                .toList()
                .get(9)
                .join();
        Fields letGo = ada.latest().me();

        assertThat(speedOf(letGo)).isBetween(90.0, 105.0);
        Fields later = when(ada, view -> speedOf(view.me()) < 40).join().me();
        assertThat(later.getBoolean("thrusting")).isFalse();
        assertThat(positionOf(later).distanceTo(positionOf(letGo))).isGreaterThan(25);
    }

    @Test
    void aBeamIsAnnouncedAndMustThenCharge() {
        start(0, LONG_ROUND);
        Client ada = join("Ada");
        Client bob = join("Bob");
        when(bob, view -> view.tick() > 6).join(); // So that there is a past in which both are there.
        CompletableFuture<Fields> beamed = next(ada, "Beamed");
        CompletableFuture<Fields> hit = next(ada, "Hit");

        Map<String, ?> shot = Map.of("aim", bob.latest().me().getDouble("angle"), "compensate", true);
        CompletableFuture<Outcome> first = bob.send("beam", shot);
        CompletableFuture<Outcome> second = bob.send("beam", shot);

        assertThat(first.join().ok()).isTrue();
        assertThat(second.join().reason()).isEqualTo("The beam is charging");
        assertThat(beamed.join().getDouble("length")).isCloseTo(320 - Ship.RADIUS, within(2.0));
        assertThat(hit.join().getInt("ship")).isEqualTo(ada.latest().me().getInt("id"));
    }

    @Test
    void theLeaderboardFollowsWhoComesAndGoes() {
        start(0, LONG_ROUND);
        Client ada = join("Ada");
        Client bob = join("Bob");
        Snapshot both = when(ada, view -> leaderboard(view).size() == 2).join();
        assertThat(leaderboard(both)).containsExactly("Ada 0", "Bob 0");

        bob.close();
        assertThat(leaderboard(when(ada, view -> leaderboard(view).size() == 1).join()))
                .containsExactly("Ada 0");
    }

    @Test
    @Execution(ExecutionMode.CONCURRENT)
    void botsFightOnTheirOwn() {
        start(20, LONG_ROUND);
        Fields killer = next(join("Ada"), "Kill").join().getRecord("killer");
        assertThat(killer.getBoolean("bot")).isTrue();
        assertThat(killer.getString("name")).startsWith("Bot ");
    }

    private void start(int bots, Duration roundLength) {
        server = Server.builder()
                .game(Arena.game(bots, roundLength))
                .host("127.0.0.1")
                .port(0)
                .start();
    }

    private Client join(String name) {
        Client client =
                Client.builder("http://127.0.0.1:" + server.port() + "/arena").build();
        clients.add(client);
        client.connect(Map.of("name", name));
        return client;
    }

    /** Sends three steps for each update, which is one for each tick. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void holdFire(Client client) {
        client.onUpdate(view -> {
            for (int i = 0; i < 3; i++) client.send("fly", controls(false, true));
        });
        client.send("fly", controls(false, true));
    }

    private static Map<String, ?> controls(boolean thrust, boolean fire) {
        return Map.of("turn", 0, "aiming", false, "course", 0.0, "thrust", thrust, "fire", fire);
    }

    private static double speedOf(Fields ship) {
        return Math.hypot(ship.getDouble("vx"), ship.getDouble("vy"));
    }

    private static Point positionOf(Fields ship) {
        return new Point(ship.getDouble("x"), ship.getDouble("y"));
    }

    private static CompletableFuture<Fields> next(Client client, String event) {
        CompletableFuture<Fields> next = new CompletableFuture<>();
        client.on(event, next::complete);
        return next.orTimeout(90, TimeUnit.SECONDS);
    }

    /** Finds the first view that meets a condition, from the current one on. */
    private static CompletableFuture<Snapshot> when(Client client, Predicate<Snapshot> condition) {
        CompletableFuture<Snapshot> met = new CompletableFuture<>();
        client.onUpdate(view -> {
            if (condition.test(view)) met.complete(view);
        });
        Snapshot current = client.latest();
        if (condition.test(current)) met.complete(current);
        return met.orTimeout(90, TimeUnit.SECONDS);
    }

    private static boolean isIn(Snapshot view, String phase) {
        return view.instance().getString("phase").equals(phase);
    }

    private static List<String> leaderboard(Snapshot view) {
        return view.instance().getList("leaderboard", Fields.class).stream()
                .map(line -> nameOf(line, "pilot") + " " + line.getInt("kills"))
                .toList();
    }

    private static String nameOf(Fields fields, String pilot) {
        return fields.getRecord(pilot).getString("name");
    }
}
