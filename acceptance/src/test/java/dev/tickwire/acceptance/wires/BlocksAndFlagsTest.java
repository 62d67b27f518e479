package dev.tickwire.acceptance.wires;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.Game;
import dev.tickwire.client.Client;
import dev.tickwire.client.Extras;
import dev.tickwire.client.Fields;
import dev.tickwire.client.GameView;
import dev.tickwire.server.Server;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each block and flag that a real server sends is seen through the client's public API. */
@ParameterizedClass
@ValueSource(strings = {"websocket", "tcp"})
class BlocksAndFlagsTest {
    private final Game game = Frontier.game();
    private final Server server = Ways.serve(game, 0, 0);
    private final String way;
    private final Client sheriff;

    BlocksAndFlagsTest(String way) {
        this.way = way;
        sheriff = builder().token("stär").stats().debug().build();
        sheriff.connect(Map.of());
    }

    @AfterEach
    void stop() {
        sheriff.close();
        server.close();
        assertThat(sheriff.latest().extras().anomalies()).isZero();
    }

    @Test
    void aGridCountsWhatIsOutOfViewAndARegionBringsItIn() {
        send("herd", 900, 600, 3);

        GameView counted = next(now -> now.extras().grid("herds").count("Cow", 3, 2) == 3);
        assertThat(counted.extras().grid("herds").count("player", 0, 0)).isEqualTo(1);
        assertThat(counted.entities("Cow")).isEmpty();
        assertThat(counted.extras().debug().getRecord("view").getString("shape"))
                .isEqualTo("sphere");
        assertThat(counted.extras().debug().getRecord("cells").getDouble("cellSize"))
                .isPositive();

        assertThat(sheriff.setRegion(800, 500, 1000, 500).join().code()).isEqualTo(3);
        assertThat(sheriff.setRegion(800, 500, 1000, 700).join().ok()).isTrue();
        assertThat(sheriff.latest().entities("Cow")).hasSize(3);
        assertThat(sheriff.latest().extras().debug().getRecord("view").getList("vertices", Fields.class))
                .hasSize(4);
    }

    @Test
    void aJumpResetsTheViewAndALargeOneIsFilledOverSeveralUpdates() {
        send("herd", 60, 60, 40);
        send("herd", 900, 900, 200);
        long key = sheriff.latest().me().key();
        CompletableFuture<GameView> reset =
                Ways.next(sheriff, now -> now.extras().isReset());
        CompletableFuture<GameView> filled = Ways.next(
                sheriff, now -> now.me().getInt("x") == 880 && now.extras().isViewComplete());

        send("walk", 880, 880, 0);

        assertThat(reset.join().extras().isViewComplete()).isFalse();
        assertThat(reset.join().entities("Cow")).hasSizeBetween(1, 199).allMatch(cow -> cow.getInt("x") == 900);
        assertThat(filled.join().entities("Cow")).hasSize(200);
        assertThat(filled.join().me().key()).isEqualTo(key);
    }

    @Test
    void statsAndDebugComeOnlyToThoseWhoAskAndMay() {
        try (Client stranger = builder().debug().build()) {
            stranger.connect(Map.of());
            send("walk", 55, 55, 0);

            Extras extras = next(now -> now.extras().stats().getOrDefault("walks", 0.0) == 1)
                    .extras();

            assertThat(extras.stats())
                    .containsEntry("heat", 31.5)
                    .containsEntry("typhon.sessions", 2.0)
                    .containsEntry("typhon.archetype.entities[player]", 2.0);
            next(now -> sheriff.rtt().isPresent());
            assertThat(sheriff.rtt().orElseThrow()).isLessThan(Duration.ofSeconds(10));
            assertThat(stranger.latest().extras().stats()).isEmpty();
            assertThat(stranger.latest().extras().debug().names()).isEmpty();
        }
    }

    @Test
    void aGamesOwnBytesAndItsLostEventsAreHeard() {
        List<String> bytes = new CopyOnWriteArrayList<>();
        AtomicInteger shots = new AtomicInteger();
        AtomicInteger lost = new AtomicInteger();
        for (int type : List.of(1, 2)) sheriff.onBytes(type, each -> bytes.add(type + Arrays.toString(each)));
        sheriff.on("Shot", shot -> shots.incrementAndGet());
        sheriff.on("EventsLost", event -> lost.addAndGet(event.getInt("count")));
        CompletableFuture<GameView> all = Ways.next(sheriff, now -> shots.get() + lost.get() == 5000);

        sheriff.send("signal").join();
        sheriff.send("volley").join();

        all.join();
        assertThat(bytes).containsExactly("1[1, 2, 3]", "2[4]");
        assertThat(lost).hasPositiveValue();
    }

    @Test
    void aSlowTickShowsAsOverloadAndALongerPeriodUntilItIsPast() {
        CompletableFuture<GameView> slow = Ways.next(
                sheriff,
                now -> now.extras().isOverloaded() && now.extras().tickPeriod().toMillis() >= 400);

        sheriff.send("doze").join();

        slow.join();
        next(now -> !now.extras().isOverloaded() && now.extras().tickPeriod().equals(Duration.ofMillis(20)));
    }

    @Test
    void refusalsAndKicksHaveTheirCodesAndWords() {
        try (Client stranger = builder().build()) {
            stranger.connect(Map.of());
            stranger.send("signal").join();

            assertThat(Stream.of(stranger.send("herd"), stranger.send("signal"), stranger.send("banish"))
                            .map(CompletableFuture::join))
                    .extracting(
                            outcome -> outcome.code() + " " + outcome.reason().replaceFirst(":.*", ""))
                    .containsExactly("200 a herd needs cows", "1 too often", "4 forbidden");
        }
        sheriff.send("banish").join();
        assertThat(sheriff.closed().join()).hasToString("4300: banished");
        assertThatThrownBy(() -> builder().token("outlaw").build().connect(Map.of()))
                .hasMessageEndingWith("(4242: no outlaws, bot)");
        assertThatThrownBy(() -> builder().kind("ghost").build().connect(Map.of()))
                .hasMessageContaining("(4003");
    }

    @Test
    void aPackedClientsTokenReachesTheSameAdmission() {
        Client.Builder packed = Ways.builder("packed", server, game);

        assertThatThrownBy(() -> packed.token("outlaw").build().connect(Map.of()))
                .hasMessageEndingWith("(4242: no outlaws, stranger)");
        try (Client deputy = packed.token("stär").build()) {
            deputy.connect(Map.of());
            deputy.send("banish").join();
            assertThat(deputy.closed().join()).hasToString("4300: banished");
        }
    }

    private Client.Builder builder() {
        return Ways.builder(way, server, game).kind("bot");
    }

    private void send(String command, int x, int y, int count) {
        assertThat(sheriff.send(command, Map.of("x", x, "y", y, "count", count)).join())
                .hasToString("APPLIED");
    }

    private GameView next(Predicate<GameView> test) {
        return Ways.next(sheriff, test).join();
    }
}
