package dev.tickwire.math;

/** A vector in a plane. A field of this type needs a range, which holds for each axis. */
public record Vec2(double x, double y) {}
