package dev.tickwire.math;

/** A vector in space. A field of this type needs a range, which holds for each axis. */
public record Vec3(double x, double y, double z) {}
