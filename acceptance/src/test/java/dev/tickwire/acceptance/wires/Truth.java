package dev.tickwire.acceptance.wires;

import dev.tickwire.Catalog;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import dev.tickwire.acceptance.Expected;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.math.Quat;
import dev.tickwire.math.Vec2;
import dev.tickwire.math.Vec3;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A copy of a game's object or record, taken by reflection, with the annotations that say how precisely it travels. */
record Truth(Map<Field, Object> values) {
    /** What a reference is copied as. */
    private record Named(String name) {}

    /**
     * One end of a connection.
     *
     * @param firstTick the server's tick at which its clock is zero
     * @param ids by the objects' names
     */
    record Reader(boolean isCatalog, long firstTick, Map<String, Integer> ids) {}

    static Truth of(Object object) {
        Map<Field, Object> values = new HashMap<>();
        for (Field field : object.getClass().getDeclaredFields()) {
            boolean travels = object instanceof Record
                    ? !Modifier.isStatic(field.getModifiers())
                    : field.isAnnotationPresent(Sync.class);
            if (travels) values.put(field, copy(read(field, object)));
        }
        return new Truth(values);
    }

    /** Returns the tree that a reader must have. */
    Map<String, Object> expected(Reader reader, boolean isOwner) {
        return tree(reader, isOwner, true);
    }

    /** Returns the exact values, as {@link Plain} has them. */
    Map<String, Object> exact(Reader reader) {
        return tree(reader, true, false);
    }

    private Map<String, Object> tree(Reader reader, boolean isOwner, boolean blurs) {
        Map<String, Object> tree = new HashMap<>();
        values.forEach((field, value) -> {
            Sync sync = field.getAnnotation(Sync.class);
            if (isOwner || sync == null || sync.to() != Sync.Audience.OWNER)
                tree.put(field.getName(), leaf(field, value, reader, blurs));
        });
        return tree;
    }

    private static Object leaf(Field field, Object value, Reader reader, boolean blurs) {
        if (value instanceof Quat turn && blurs) {
            return new Expected.Rotation(
                    turn.x(),
                    turn.y(),
                    turn.z(),
                    turn.w(),
                    reader.isCatalog ? Expected.Rotation.QUAT3_TOLERANCE : Expected.Rotation.PACKED_TOLERANCE);
        }
        if (value instanceof Quat || value instanceof Vec2 || value instanceof Vec3) {
            // Its parts go by the annotations of the field that holds it.
            Map<String, Object> parts = new HashMap<>();
            of(value).values.forEach((part, number) -> parts.put(part.getName(), leaf(field, number, reader, blurs)));
            return parts;
        }
        if (value instanceof Truth record) return record.tree(reader, true, blurs);
        if (value instanceof List<?> items)
            return items.stream().map(item -> leaf(field, item, reader, blurs)).toList();
        if (value instanceof Named target) return (double) reader.ids.getOrDefault(target.name, 0);
        if (value instanceof Long tick) return (double) (tick - reader.firstTick);
        boolean isReal = value instanceof Double || value instanceof Float;
        return isReal && blurs ? near(field, ((Number) value).doubleValue(), reader.isCatalog) : Plain.of(value);
    }

    /** Half a step of the declared precision, and on the catalog wire half a step of any codec that was asked for. */
    private static Expected near(Field field, double value, boolean isCatalog) {
        Range range = field.getAnnotation(Range.class);
        Sync.Role role = field.isAnnotationPresent(Sync.class)
                ? field.getAnnotation(Sync.class).as()
                : Sync.Role.PLAIN;
        double tolerance = range == null ? Math.ulp((float) value) : Math.pow(10, -range.decimals()) / 2;
        if (isCatalog && range == null && role != Sync.Role.PLAIN) tolerance = 0.05;
        Catalog tuning = field.getAnnotation(Catalog.class);
        if (isCatalog && tuning != null) {
            // It may be rounded to its decimals on each side of the codec.
            tolerance += switch (tuning.codec()) {
                case F16 -> Math.abs(value) * 0x1p-11;
                case UNORM -> tolerance + 0.5 / 255;
                case SNORM -> tolerance + 0.5 / 127;
                case ANGLE -> tolerance + Math.PI / 256;
                default -> 0;
            };
        }
        return new Expected.Near(value, tolerance + 1e-9, role == Sync.Role.ANGLE ? 2 * Math.PI : 0);
    }

    private static Object copy(Object value) {
        if (value == null) return new Named("");
        if (value instanceof Survey.Rover rover) return new Named(rover.name);
        if (value instanceof Survey.Probe probe) return new Named(probe.name);
        if (value instanceof List<?> items)
            return items.stream().map(Truth::copy).toList();
        if (value instanceof Enum<?> constant) return constant.name();
        return value instanceof Record && !value.getClass().getPackageName().equals("dev.tickwire.math")
                ? of(value)
                : value;
    }

    private static Object read(Field field, Object object) {
        try {
            field.setAccessible(true);
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
