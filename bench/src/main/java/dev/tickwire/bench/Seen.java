package dev.tickwire.bench;

import static java.util.Objects.requireNonNull;

import dev.tickwire.bench.scene.Sighting;
import java.util.Map;

/** An object as a client holds it. Its position need not be on a declared step. */
record Seen(String name, double x, double y, long angleThousandths, int hp) {
    static Seen of(double x, double y, Map<String, Object> values) {
        return new Seen(
                (String) values.getOrDefault("name", ""),
                x,
                y,
                Math.round((double) requireNonNull(values.get("angle")) * 1000),
                ((Number) requireNonNull(values.get("hp"))).intValue());
    }

    static Seen of(Sighting truth) {
        return new Seen(
                truth.name(), truth.xTenths() / 10.0, truth.yTenths() / 10.0, truth.angleThousandths(), truth.hp());
    }

    boolean matches(Seen other, double slack) {
        return Math.abs(x - other.x) <= slack
                && Math.abs(y - other.y) <= slack
                && angleThousandths == other.angleThousandths
                && hp == other.hp
                && name.equals(other.name);
    }

    double distanceTo(Seen other) {
        return Math.hypot(x - other.x, y - other.y);
    }
}
