package dev.tickwire.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a game holds back to save bytes.
 *
 * @param bytesPerSecond the cap for each viewer, or null for none
 */
public record Budget(@Nullable Integer bytesPerSecond, List<Band> bands) {
    private static final int LEAST_BYTES_PER_SECOND = 100;

    /** Objects beyond a distance are updated at no more than a rate. */
    public record Band(double distance, int sendRate) {
        /** Returns every how many of a game's sends. */
        public int interval(int gamesSendRate) {
            return (gamesSendRate + sendRate - 1) / sendRate;
        }
    }

    public boolean holdsAnything() {
        return bytesPerSecond != null || !bands.isEmpty();
    }

    /** Returns over how many ticks a page may spread a change that was held back. A cap has no limit, so it gets half a second. */
    int holdTicks(int tickRate, int sendRate) {
        int ticks = bytesPerSecond == null ? 0 : (tickRate + 1) / 2;
        for (Band band : bands) {
            if (band.sendRate > 0 && sendRate > 0)
                ticks = Math.max(ticks, (band.interval(sendRate) * tickRate + sendRate - 1) / sendRate);
        }
        return ticks;
    }

    void check(Faults faults, int gamesSendRate) {
        if (bytesPerSecond != null && bytesPerSecond < LEAST_BYTES_PER_SECOND) {
            faults.add("maxBytesPerSecond", "is " + bytesPerSecond, "Give " + LEAST_BYTES_PER_SECOND + " or more");
        }
        for (Band band : bands) {
            if (!(band.distance > 0 && Double.isFinite(band.distance))) {
                faults.add("A band's distance", "is " + band.distance, "Give a finite number above 0");
            }
            if (band.sendRate < 1 || band.sendRate > gamesSendRate) {
                faults.add(
                        "A band's sendRate",
                        "is " + band.sendRate,
                        "Give 1 to %d, the game's".formatted(gamesSendRate));
            }
        }
    }
}
