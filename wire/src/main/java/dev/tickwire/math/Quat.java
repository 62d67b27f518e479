package dev.tickwire.math;

/** A rotation, which is sent normalized. A client may get all four parts negated, which is the same rotation. */
public record Quat(double x, double y, double z, double w) {
    /** No rotation. */
    public static final Quat IDENTITY = new Quat(0, 0, 0, 1);

    /** Returns this at unit length, or {@link #IDENTITY} if its length is zero or not finite. */
    public Quat normalized() {
        double length = Math.sqrt(x * x + y * y + z * z + w * w);
        if (length == 0 || !Double.isFinite(length)) return IDENTITY;
        return new Quat(x / length, y / length, z / length, w / length);
    }
}
