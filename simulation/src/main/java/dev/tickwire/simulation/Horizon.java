package dev.tickwire.simulation;

import dev.tickwire.math.Vec2;
import org.jspecify.annotations.Nullable;

/** Which places one viewer's view takes in at one send, by the rules that the manual gives. */
final class Horizon {
    /** A place that is this near to an edge may be on either side of it. */
    private static final double ROUNDING = 1e-6;

    private static final double LEAVE_SHARE = 0.1;

    /** A rectangle that a client asks to see. */
    record Area(Vec2 middle, double halfWidth, double halfHeight) {}

    enum Side {
        INSIDE,
        ON_THE_EDGE,
        OUTSIDE
    }

    private final Vec2 middle;
    private final double radius;
    private final double halfWidth;
    private final double halfHeight;

    Horizon(Moment.Outlook outlook, @Nullable Area asked) {
        double longest = outlook.reach().regionDiagonal();
        if (asked == null || longest == 0) {
            middle = outlook.centre();
            radius = outlook.reach().radius();
            halfWidth = Double.POSITIVE_INFINITY;
            halfHeight = Double.POSITIVE_INFINITY;
        } else {
            double halfDiagonal = Math.hypot(asked.halfWidth, asked.halfHeight);
            middle = asked.middle;
            radius = Math.min(halfDiagonal, longest / 2);
            halfWidth = asked.halfWidth * radius / halfDiagonal;
            halfHeight = asked.halfHeight * radius / halfDiagonal;
        }
    }

    boolean isRegion() {
        return Double.isFinite(halfWidth);
    }

    /** An object that is held already leaves further out than it entered. */
    Side sideOf(@Nullable Vec2 place, double extent, boolean isHeld) {
        if (place == null || Double.isInfinite(radius)) return Side.INSIDE;
        double pastSides =
                Math.max(Math.abs(place.x() - middle.x()) - halfWidth, Math.abs(place.y() - middle.y()) - halfHeight);
        double past = Math.max(distanceTo(place) - radius, pastSides) - extent - (isHeld ? LEAVE_SHARE * radius : 0);
        if (Math.abs(past) < ROUNDING) return Side.ON_THE_EDGE;
        return past < 0 ? Side.INSIDE : Side.OUTSIDE;
    }

    boolean mayBeBeyond(@Nullable Vec2 place, double distance) {
        return place != null && distanceTo(place) > distance - ROUNDING;
    }

    private double distanceTo(Vec2 place) {
        double dx = place.x() - middle.x();
        double dy = place.y() - middle.y();
        return Math.sqrt(dx * dx + dy * dy);
    }
}
