package dev.tickwire.examples.dice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BotTest {
    private final Random random = new Random(1);

    @Test
    void itKnowsTheOdds() {
        Bot bot = new Bot(List.of(1, 4), 5);
        assertThat(bot.chanceOf(new Bid(2, 4))).isCloseTo(1, within(1e-9));
        assertThat(bot.chanceOf(new Bid(3, 4))).isCloseTo(19.0 / 27, within(1e-9));
        assertThat(bot.chanceOf(new Bid(4, 6))).isCloseTo(1.0 / 27, within(1e-9));
        assertThat(bot.chanceOf(new Bid(5, 6))).isZero();
    }

    @Test
    void itsMovesAreLegalAndItNeverCallsWhatItsOwnDiceProveWhileItCanRaise() {
        for (int i = 0; i < 2000; i++) {
            List<Integer> hand = roll(random.nextInt(1, 6));
            int dice = hand.size() + random.nextInt(1, 26);
            Bid standing = i % 5 == 0 ? null : new Bid(random.nextInt(1, dice + 1), random.nextInt(2, 7));

            Optional<Bid> move = new Bot(hand, dice).raise(standing, random);

            if (standing == null || standing.matchesIn(hand) >= standing.count())
                assertThat(move).isPresent();
            move.ifPresent(bid ->
                    assertThat(bid.beats(standing) && bid.count() <= dice).isTrue());
        }
    }

    @Test
    void itWinsMostRoundsAgainstOneWhoKnowsTheOddsButIgnoresItsDice() {
        int won = 0;
        for (int round = 0; round < 1000; round++) {
            List<Integer> dice = roll(10);
            List<Bot> players = List.of(new Bot(dice.subList(0, 5), 10), new Bot(List.of(), 10));
            int turn = round % 2;
            Bid bid = players.get(turn).raise(null, random).orElseThrow();
            while (true) {
                turn = 1 - turn;
                Optional<Bid> raised = players.get(turn).raise(bid, random);
                if (raised.isEmpty()) break;
                bid = raised.get();
            }
            boolean callerWins = bid.matchesIn(dice) < bid.count();
            if (callerWins == (turn == 0)) won++;
        }
        assertThat(won).isGreaterThan(600);
    }

    private List<Integer> roll(int dice) {
        return random.ints(dice, 1, 7).boxed().toList();
    }
}
