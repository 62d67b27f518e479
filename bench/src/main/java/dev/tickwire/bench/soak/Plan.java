package dev.tickwire.bench.soak;

import java.time.Duration;

/** How long a soak runs, and with how many bots. One of under a minute is hurried, so that most things still happen in it. */
record Plan(Duration length, int bots, long seed) {
    boolean isHurried() {
        return length.toMinutes() < 1;
    }

    Duration grace() {
        return Duration.ofSeconds(isHurried() ? 2 : 8);
    }

    /** A bot sends one command on each of its turns. */
    int turnMillis() {
        return isHurried() ? 100 : 1000;
    }

    int turnsPerMischief() {
        return isHurried() ? 5 : 15;
    }

    int shortStallMillis() {
        return isHurried() ? 500 : 4000;
    }

    Duration sampleGap() {
        return isHurried() ? length.dividedBy(4) : Duration.ofSeconds(length.toMinutes() < 10 ? 5 : 15);
    }
}
