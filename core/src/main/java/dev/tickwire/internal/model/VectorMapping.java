package dev.tickwire.internal.model;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.math.Quat;
import dev.tickwire.math.Vec2;
import dev.tickwire.math.Vec3;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link Vec2}, {@link Vec3} or {@link Quat}: a record of numbers that share a range. */
public record VectorMapping(Class<?> type, Codec.RangedNumber range, RangeWatch watch) implements Mapping {
    static final Set<Class<?>> TYPES = Set.of(Vec2.class, Vec3.class, Quat.class);

    static VectorMapping ofRotation(String field) {
        return new VectorMapping(Quat.class, Codec.RangedNumber.of(-1, 1, 4), RangeWatch.ofFinite(field));
    }

    public boolean isRotation() {
        return type == Quat.class;
    }

    /** Returns the components' names, in schema order. */
    public List<String> names() {
        if (isRotation()) return List.of("w", "x", "y", "z");
        return type == Vec3.class ? List.of("x", "y", "z") : List.of("x", "y");
    }

    @Override
    public Codec codec() {
        return new Codec.RecordOf(
                names().stream().map(name -> new Field(name, range)).toList(), type.getSimpleName());
    }

    @Override
    public void flatten(@Nullable Object value, Ids ids, Ints words) {
        if (isRotation()) {
            Quat given = value instanceof Quat quat ? quat : Quat.IDENTITY;
            watch.check(given.x() + given.y() + given.z() + given.w());
            Quat unit = given.normalized();
            words.add(range.store(unit.w()));
            add(words, unit.x(), unit.y(), unit.z());
        } else if (value instanceof Vec3 vector) {
            add(words, watch.check(vector.x()), watch.check(vector.y()), watch.check(vector.z()));
        } else if (value instanceof Vec2 vector) {
            add(words, watch.check(vector.x()), watch.check(vector.y()), 0);
        } else {
            add(words, 0, 0, 0);
        }
    }

    private void add(Ints words, double x, double y, double z) {
        words.add(range.store(x));
        words.add(range.store(y));
        if (type != Vec2.class) words.add(range.store(z));
    }

    @Override
    public Object bind(Object plain, Sender sender) {
        Map<?, ?> parts = (Map<?, ?>) plain;
        if (type == Vec2.class) return new Vec2(part(parts, "x"), part(parts, "y"));
        if (type == Vec3.class) return new Vec3(part(parts, "x"), part(parts, "y"), part(parts, "z"));
        return new Quat(part(parts, "x"), part(parts, "y"), part(parts, "z"), part(parts, "w")).normalized();
    }

    private double part(Map<?, ?> parts, String name) {
        return range.clamp((double) requireNonNull(parts.get(name)));
    }
}
