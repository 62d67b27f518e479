package dev.tickwire.examples.arena;

import dev.tickwire.Range;

/** A place in the arena. X runs right and Y down, so angles run clockwise. */
record Point(
        @Range(min = 0, max = Space.WIDTH, decimals = 0) double x,
        @Range(min = 0, max = Space.HEIGHT, decimals = 0) double y) {

    double distanceTo(Point other) {
        return Math.hypot(other.x - x, other.y - y);
    }

    double angleTo(Point other) {
        return Math.atan2(other.y - y, other.x - x);
    }

    Point moved(double angle, double distance) {
        return new Point(x + Math.cos(angle) * distance, y + Math.sin(angle) * distance);
    }
}
