package dev.tickwire.internal.replication;

import dev.tickwire.internal.model.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the discs that reach within a radius, as a {@link Grid} does points. A search must go as much further as the
 * largest is wide, so each order of size has its own grid, and one planet doesn't widen the search for every pebble.
 */
public final class Discs {
    /** The extents in a tier are within a factor of 4. */
    private static final int EXPONENT_SHIFT = 1;

    private static final class Tier {
        final Grid grid = new Grid();
        final int order;
        double largest;

        Tier(int order) {
            this.order = order;
        }
    }

    private final List<Tier> tiers = new ArrayList<>();
    private final Ints keys = new Ints();
    private final Ints candidates = new Ints();

    /** The x, y and extent of each. */
    private double[] shapes = {};

    public void clear() {
        keys.clear();
        tiers.removeIf(tier -> tier.largest == 0);
        for (Tier tier : tiers) {
            tier.grid.clear();
            tier.largest = 0;
        }
    }

    /** Takes a finite extent above zero. */
    public void add(int key, double x, double y, double extent) {
        int at = 3 * keys.size();
        if (at == shapes.length) shapes = Arrays.copyOf(shapes, Math.max(48, at * 2));
        shapes[at] = x;
        shapes[at + 1] = y;
        shapes[at + 2] = extent;
        Tier tier = tierOf(Math.getExponent(extent) >> EXPONENT_SHIFT);
        tier.grid.add(keys.size(), x, y);
        tier.largest = Math.max(tier.largest, extent);
        keys.add(key);
    }

    public void index(double typicalRadius) {
        for (Tier tier : tiers) tier.grid.index(typicalRadius + tier.largest);
    }

    /** Appends the keys of the discs whose edges are no further than a radius from a centre, and counts those tried. */
    public int collect(double x, double y, double radius, Ints found) {
        if (keys.size() == 0 || !(radius >= 0)) return 0;
        int tried = 0;
        candidates.clear();
        for (int i = 0; i < tiers.size(); i++) {
            tried += tiers.get(i).grid.collect(x, y, radius + tiers.get(i).largest, candidates);
        }
        for (int i = 0; i < candidates.size(); i++) {
            int at = 3 * candidates.get(i);
            if (reaches(shapes[at] - x, shapes[at + 1] - y, shapes[at + 2], radius)) {
                found.add(keys.get(candidates.get(i)));
            }
        }
        return tried;
    }

    /** Tells whether a disc at some offset from a centre comes within a radius of it. */
    public static boolean reaches(double dx, double dy, double extent, double radius) {
        return radius >= 0 && dx * dx + dy * dy <= (radius + extent) * (radius + extent);
    }

    private Tier tierOf(int order) {
        for (int i = 0; i < tiers.size(); i++) {
            if (tiers.get(i).order == order) return tiers.get(i);
        }
        tiers.add(new Tier(order));
        return tiers.get(tiers.size() - 1);
    }
}
