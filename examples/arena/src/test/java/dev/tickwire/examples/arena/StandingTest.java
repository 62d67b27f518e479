package dev.tickwire.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StandingTest {
    private final List<Ship> ships =
            IntStream.range(0, 7).mapToObj(i -> new Ship(Pilot.bot(i))).toList();

    @Test
    void mostKillsLeadsAndATieGoesToWhoeverGotThereFirst() {
        ships.get(6).score(10);
        ships.get(2).score(20);
        ships.get(4).score(30);
        ships.get(4).score(40);

        assertThat(Standing.rank(ships))
                .startsWith(
                        new Standing(ships.get(4).pilot, 2),
                        new Standing(ships.get(6).pilot, 1),
                        new Standing(ships.get(2).pilot, 1));
    }

    @Test
    void shipsBelowTheLeaderboardStillLearnTheirPlace() {
        assertThat(Standing.rank(ships)).hasSize(5);
        assertThat(ships).extracting(ship -> ship.place).containsExactly(1, 2, 3, 4, 5, 6, 7);
    }
}
