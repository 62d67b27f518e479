package dev.tickwire.acceptance.crosslanguage;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    long anyLong() {
        return random.nextLong();
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return (int) random.nextLong(least, most + 1L);
    }

    double fraction() {
        return random.nextDouble();
    }

    boolean chance(double probability) {
        return fraction() < probability;
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
