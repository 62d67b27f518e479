package dev.tickwire.bench.scene;

/** An object at the precision with which it is sent. A drone's name is empty. */
public record Sighting(String name, long xTenths, long yTenths, long angleThousandths, int hp) {
    public static Sighting of(String name, double x, double y, double angle, int hp) {
        return new Sighting(name, Math.round(x / 0.1), Math.round(y / 0.1), Math.round(angle / 0.001), hp);
    }

    public double distanceTo(Sighting other) {
        return Math.hypot((double) (xTenths - other.xTenths), (double) (yTenths - other.yTenths)) / 10;
    }
}
