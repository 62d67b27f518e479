package dev.tickwire.internal.replication;

import dev.tickwire.math.Vec2;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The convex area that a client has asked to see. */
public final class Region {
    /** Anticlockwise. */
    private final List<Vec2> corners;

    private final Vec2 centre;
    private final double radius;

    /** For each side, its outward unit normal and that normal's product with any point on it. */
    private final double[] sides;

    private Region(List<Vec2> corners, Vec2 centre) {
        this.corners = corners;
        this.centre = centre;
        radius = corners.stream()
                .mapToDouble(corner -> distance(corner, centre))
                .max()
                .orElseThrow();
        sides = new double[3 * corners.size()];
        for (int i = 0; i < corners.size(); i++) {
            Vec2 from = corners.get(i);
            Vec2 to = corners.get((i + 1) % corners.size());
            sides[3 * i] = (to.y() - from.y()) / distance(from, to);
            sides[3 * i + 1] = (from.x() - to.x()) / distance(from, to);
            sides[3 * i + 2] = sides[3 * i] * from.x() + sides[3 * i + 1] * from.y();
        }
    }

    /** Returns the hull of some points, shrunk about its corners' mean if it is too wide, or null if it has no area. */
    public static @Nullable Region around(List<Vec2> points, double maxWidth) {
        List<Vec2> sorted = new ArrayList<>(points);
        sorted.sort(Comparator.comparingDouble(Vec2::x).thenComparingDouble(Vec2::y));
        List<Vec2> hull = halfHull(sorted);
        Collections.reverse(sorted);
        hull.addAll(halfHull(sorted));
        if (hull.size() < 3) return null;

        Vec2 mean = new Vec2(
                hull.stream().mapToDouble(Vec2::x).sum() / hull.size(),
                hull.stream().mapToDouble(Vec2::y).sum() / hull.size());
        double width = hull.stream()
                .flatMapToDouble(a -> hull.stream().mapToDouble(b -> distance(a, b)))
                .max()
                .orElseThrow();
        if (width <= maxWidth) return new Region(List.copyOf(hull), mean);
        double scale = maxWidth / width;
        return new Region(
                hull.stream()
                        .map(at -> new Vec2(
                                mean.x() + (at.x() - mean.x()) * scale, mean.y() + (at.y() - mean.y()) * scale))
                        .toList(),
                mean);
    }

    /** Walks sorted points, turning only left, and leaves out the last, with which the other half begins. */
    private static List<Vec2> halfHull(List<Vec2> sorted) {
        List<Vec2> half = new ArrayList<>();
        for (Vec2 next : sorted) {
            while (half.size() >= 2 && !turnsLeft(half.get(half.size() - 2), half.get(half.size() - 1), next)) {
                half.remove(half.size() - 1);
            }
            half.add(next);
        }
        half.remove(half.size() - 1);
        return half;
    }

    private static boolean turnsLeft(Vec2 a, Vec2 b, Vec2 c) {
        return (b.x() - a.x()) * (c.y() - a.y()) > (b.y() - a.y()) * (c.x() - a.x());
    }

    private static double distance(Vec2 a, Vec2 b) {
        return Math.hypot(a.x() - b.x(), a.y() - b.y());
    }

    public List<Vec2> corners() {
        return corners;
    }

    public Vec2 centre() {
        return centre;
    }

    /** Returns the distance from the centre to the furthest corner. */
    public double radius() {
        return radius;
    }

    /** Tells whether a point is more than a margin outside. One that is NaN, as an object with no position is, is not. */
    public boolean excludes(double x, double y, double margin) {
        for (int i = 0; i < sides.length; i += 3) {
            if (sides[i] * x + sides[i + 1] * y - sides[i + 2] > margin) return true;
        }
        // The sides alone would let the margin run far out past a sharp corner.
        double dx = x - centre.x();
        double dy = y - centre.y();
        return dx * dx + dy * dy > (radius + margin) * (radius + margin);
    }
}
