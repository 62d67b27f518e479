package dev.tickwire.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Prints the figure of docs/testing.md, and holds it to no limit. */
class HourTest {
    private static final Duration TURN = Duration.ofSeconds(2);

    @ParameterizedTest
    @EnumSource(Wire.class)
    void fourPlayersTakeTurnsForAnHour(Wire wire) {
        for (int runs = Integer.getInteger("tickwire.runs", 1); runs > 0; runs--) play(wire);
    }

    private static void play(Wire wire) {
        TestServer server =
                TestServer.builder(Auction.game().build()).wire(wire).start();
        List<TestClient> players = Stream.of("Ada", "Bob", "Cy", "Di")
                .map(name -> server.join(new Auction.Join(name)))
                .toList();
        server.instance(Auction.class).players().forEach(bidder -> bidder.coins = 1_000_000);

        long startNanos = System.nanoTime();
        for (int turn = 0; turn < 1800; turn++) {
            Duration end = server.elapsed().plus(TURN);
            assertThat(players.get(turn % 4)
                            .send("bid", new Auction.Bid(1 + turn % 7))
                            .ok())
                    .isTrue();
            server.advance(end.minus(server.elapsed()));
        }
        System.out.printf("An hour on the %s wire took %d ms%n", wire, (System.nanoTime() - startNanos) / 1_000_000);

        assertThat(server.elapsed()).isGreaterThan(Duration.ofHours(1));
        for (TestClient player : players) {
            assertThat(player.status()).isEqualTo(Status.CONNECTED);
            assertThat(player.events(Auction.Sold.class)).hasSize(360);
        }
    }
}
