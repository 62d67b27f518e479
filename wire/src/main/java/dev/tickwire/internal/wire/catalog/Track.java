package dev.tickwire.internal.wire.catalog;

import java.util.ArrayList;
import java.util.List;

/** An entity's last few segments, from which a client works out where to draw it. */
public final class Track {
    private static final int LONGEST_DELAY_US = 300_000;

    private final boolean linear;
    private final int history;

    /** In the order received, and never empty. */
    private final List<Segment> segments = new ArrayList<>();

    Track(Position position, Segment first, int history) {
        this.linear = position.vel() != null;
        this.history = history;
        segments.add(first);
    }

    /** Returns how many segments cover the longest delay with which a client draws. */
    static int historyFor(int periodUs) {
        return Math.max(4, Math.min(255, (int) Math.ceil((double) LONGEST_DELAY_US / periodUs) + 2));
    }

    void add(Segment segment) {
        if (segments.size() == history) segments.remove(0);
        segments.add(segment);
    }

    public Segment newest() {
        return segments.get(segments.size() - 1);
    }

    /** Fills in the position and the velocity per tick at a time, one number an axis, and returns the epoch then. */
    public int sample(long tick, double fraction, double[] position, double[] velocity) {
        int index = segments.size() - 1;
        while (index > 0 && CodecMath.ticksBetween(segments.get(index).t0(), tick) < 0) index--;
        Segment from = segments.get(index);
        Segment next = segments.get(Math.min(index + 1, segments.size() - 1));
        double elapsed = CodecMath.ticksBetween(from.t0(), tick) + fraction;
        double span = CodecMath.ticksBetween(from.t0(), next.t0());
        boolean blends = !linear && elapsed >= 0 && span > 0 && next.epoch() == from.epoch();
        for (int axis = 0; axis < from.position().length; axis++) {
            double start = from.position()[axis];
            if (blends) {
                double distance = next.position()[axis] - start;
                position[axis] = start + distance * (elapsed / span);
                velocity[axis] = distance / span;
            } else {
                velocity[axis] = from.velocity()[axis];
                position[axis] = start + velocity[axis] * elapsed;
            }
        }
        return from.epoch();
    }
}
