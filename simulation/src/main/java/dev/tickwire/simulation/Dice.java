package dev.tickwire.simulation;

import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A stream of seeded choices. */
final class Dice {
    final SplittableRandom random;

    Dice(long seed) {
        this(new SplittableRandom(seed));
    }

    private Dice(SplittableRandom random) {
        this.random = random;
    }

    Dice split() {
        return new Dice(random.split());
    }

    int upTo(int most) {
        return between(0, most);
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    <T> T among(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns null now and then, and always if there is no choice. */
    <T> @Nullable T amongOrNone(List<T> choices) {
        return choices.isEmpty() || oneIn(6) ? null : among(choices);
    }

    /** Returns a number that fields with one decimal carry exactly, so that the oracle need round nothing. */
    double tenths(int least, int most) {
        return between(10 * least, 10 * most) / 10.0;
    }
}
