package dev.tickwire;

import org.jspecify.annotations.Nullable;

/** Which objects a player is sent. The instance, the player itself and objects with no position are in every view. */
public final class View {
    private static final View EVERYTHING = new View(Double.POSITIVE_INFINITY, null);

    final double radius;

    final @Nullable Double regionWidth;

    private View(double radius, @Nullable Double regionWidth) {
        this.radius = radius;
        this.regionWidth = regionWidth;
    }

    /** Returns the view that holds every object. */
    public static View everything() {
        return EVERYTHING;
    }

    /**
     * Returns a view that an object enters within a radius of the player. It leaves beyond 1.1 times that, so one on
     * the edge doesn't flicker.
     */
    public static View radius(double radius) {
        return new View(radius, null);
    }

    /**
     * Returns this view for a game whose catalog clients may each name a region to see instead, <b>anywhere in the
     * world</b>, as a free camera needs. A region is shrunk about its middle until no two corners are more than
     * {@code maxDiagonal} apart.
     */
    public View orClientRegion(double maxDiagonal) {
        return new View(radius, maxDiagonal);
    }
}
