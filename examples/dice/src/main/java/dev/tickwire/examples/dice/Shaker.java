package dev.tickwire.examples.dice;

import java.util.List;
import java.util.random.RandomGenerator;

/** Rolls a player's dice. Tests load them. */
interface Shaker {
    Shaker FAIR = (gambler, random) ->
            random.ints(gambler.diceLeft, 1, 7).sorted().boxed().toList();

    List<Integer> roll(Gambler gambler, RandomGenerator random);
}
