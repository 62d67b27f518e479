package dev.tickwire;

/** Which objects a player is sent. The instance, the player itself and objects with no position are in every view. */
public final class View {
    private static final View EVERYTHING = new View(Double.POSITIVE_INFINITY);

    final double radius;

    private View(double radius) {
        this.radius = radius;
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
        return new View(radius);
    }
}
