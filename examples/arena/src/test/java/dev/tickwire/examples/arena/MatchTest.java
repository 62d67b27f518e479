package dev.tickwire.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tickwire.client.Fields;
import dev.tickwire.client.Outcome;
import dev.tickwire.testkit.TestClient;
import dev.tickwire.testkit.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Plays the whole game, in virtual time. */
class MatchTest {
    private static final Duration ROUND = Duration.ofSeconds(30);

    private final TestServer server = TestServer.of(Arena.game(0, ROUND));
    private final TestClient ada = server.join(new Arena.Join("Ada"));

    @Test
    void aKillIsScoredAndAnnouncedAndItsVictimRespawns() {
        shootAdaDown(joinBob());

        assertThat(ada.events(Arena.Kill.class))
                .extracting(kill -> kill.killer().name() + " > " + kill.victim().name())
                .containsExactly("Bob > Ada");
        assertThat(leaderboard()).containsExactly("Bob 1", "Ada 0");

        server.advanceUntil(() -> ada.me().getInt("health") > 0, Ship.RESPAWN_DELAY);
        assertThat(ada.me().getInt("health")).isEqualTo(100);
        assertThat((long) ada.me().getInt("shieldEndsAt"))
                .isCloseTo(ada.latest().tick() + Ship.SHIELD_TICKS, within(3L));
    }

    @Test
    void theResultsStandUntilTheNextRoundClearsThem() {
        TestClient bob = joinBob();
        shootAdaDown(bob);
        server.advance(ROUND.minus(server.elapsed()).minusMillis(200));
        while (isIn(Arena.Phase.FIGHT)) bob.send("fly", controls(false, true));
        assertThat(ada.latest().entities("Bullet")).isEmpty();

        bob.leave();
        assertThat(leaderboard()).containsExactly("Bob 1", "Ada 0");

        server.advanceUntil(() -> isIn(Arena.Phase.FIGHT), ROUND);
        assertThat(leaderboard()).containsExactly("Ada 0");
    }

    @Test
    void aBoostIsRefusedOnceTheFuelIsSpent() {
        for (int i = 0; i < 3; i++) assertThat(ada.send("boost").ok()).isTrue();
        assertThat(ada.send("boost").reason()).isEqualTo("Out of fuel");
    }

    @Test
    void aShipWhoseCommandsStopCoastsToRest() {
        List<CompletableFuture<Outcome>> steps = Stream.generate(() -> ada.startSending("fly", controls(true, false)))
                .limit(10)
                .toList();
        server.advanceUntil(steps.get(9)::isDone, ROUND);
        Fields letGo = ada.me();
        assertThat(speedOf(letGo)).isBetween(90.0, 105.0);

        server.advanceUntil(() -> speedOf(ada.me()) < 40, ROUND);
        assertThat(ada.me().getBoolean("thrusting")).isFalse();
        assertThat(positionOf(ada.me()).distanceTo(positionOf(letGo))).isGreaterThan(25);
    }

    @Test
    void aBeamIsAnnouncedAndMustThenCharge() {
        TestClient bob = joinBob();
        server.advance(Duration.ofMillis(200)); // So that there is a past in which both are there.
        Arena.Shot shot = new Arena.Shot(bob.me().getDouble("angle"), true);

        assertThat(bob.send("beam", shot).ok()).isTrue();
        assertThat(bob.send("beam", shot).reason()).isEqualTo("The beam is charging");
        assertThat(ada.events(Arena.Beamed.class).get(0).length()).isCloseTo(320 - Ship.RADIUS, within(2.0));
        assertThat(ada.events(Arena.Hit.class))
                .extracting(Arena.Hit::ship)
                .containsExactly(server.playerOf(ada, Ship.class));
    }

    @Test
    void theLeaderboardFollowsWhoComesAndGoes() {
        TestClient bob = joinBob();
        assertThat(leaderboard()).containsExactly("Ada 0", "Bob 0");

        bob.leave();
        assertThat(leaderboard()).containsExactly("Ada 0");
    }

    @Test
    void botsFightOnTheirOwn() {
        TestServer crowded = TestServer.of(Arena.game());
        TestClient cy = crowded.join(new Arena.Join("Cy"));

        crowded.advanceUntil(() -> !cy.events(Arena.Kill.class).isEmpty(), ROUND);

        Pilot killer = cy.events(Arena.Kill.class).get(0).killer();
        assertThat(killer.bot()).isTrue();
        assertThat(killer.name()).startsWith("Bot ");
    }

    /** He arrives facing her. */
    private TestClient joinBob() {
        return server.join(new Arena.Join("Bob"));
    }

    private void shootAdaDown(TestClient shooter) {
        while (ada.me().getInt("health") > 0) {
            assertThat(server.elapsed()).isLessThan(ROUND);
            shooter.send("fly", controls(false, true));
        }
    }

    private boolean isIn(Arena.Phase phase) {
        return ada.latest().instance().getEnum("phase", Arena.Phase.class) == phase;
    }

    private List<String> leaderboard() {
        return ada.latest().instance().getList("leaderboard", Fields.class).stream()
                .map(line -> line.getRecord("pilot").getString("name") + " " + line.getInt("kills"))
                .toList();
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
}
