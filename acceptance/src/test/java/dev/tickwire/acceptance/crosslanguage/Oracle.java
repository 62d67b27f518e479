package dev.tickwire.acceptance.crosslanguage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Entity;
import dev.tickwire.acceptance.Expected;
import dev.tickwire.acceptance.Plain;
import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Bool;
import dev.tickwire.acceptance.crosslanguage.Type.Bounds;
import dev.tickwire.acceptance.crosslanguage.Type.Bytes;
import dev.tickwire.acceptance.crosslanguage.Type.Choice;
import dev.tickwire.acceptance.crosslanguage.Type.Int;
import dev.tickwire.acceptance.crosslanguage.Type.ListOf;
import dev.tickwire.acceptance.crosslanguage.Type.MapOf;
import dev.tickwire.acceptance.crosslanguage.Type.Maybe;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Real;
import dev.tickwire.acceptance.crosslanguage.Type.Ref;
import dev.tickwire.acceptance.crosslanguage.Type.Rotation;
import dev.tickwire.acceptance.crosslanguage.Type.Since;
import dev.tickwire.acceptance.crosslanguage.Type.Speed;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.acceptance.crosslanguage.Type.Text;
import dev.tickwire.acceptance.crosslanguage.Type.Tick;
import dev.tickwire.acceptance.crosslanguage.Type.Tuned;
import dev.tickwire.acceptance.crosslanguage.Type.Vector;
import dev.tickwire.math.Quat;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Works out, from the protocol's formulas, what becomes of a game's Java values on one viewer's connection. It uses
 * none of Tickwire's codecs. Its answers are {@link Plain}, with an {@link Expected} where the wire has some leeway.
 */
final class Oracle {
    /** Where on its way a value is looked at. */
    enum Stop {
        /** As it is, with nothing lost. */
        UNTOUCHED,
        /** As a client reads it. */
        IN_CLIENT,
        /** As a client reads it in an event, which can name an entity that has been destroyed. */
        IN_EVENT,
        /** As the game is handed it, which is within its declared range and Java type. */
        IN_GAME,
        /** As a catalog client must give it in its join: within its declared range, but for an angle. */
        IN_PAYLOAD
    }

    private final Stage stage;
    private final long seatedTick;
    private final Stop stop;

    /** Null on the packed wire. */
    private final NetIdLedger netIds;

    Oracle(Stage stage, long seatedTick, Stop stop, NetIdLedger netIds) {
        this.netIds = netIds;
        this.stage = stage;
        this.seatedTick = seatedTick;
        this.stop = stop;
    }

    boolean isCatalog() {
        return netIds != null;
    }

    Map<String, Object> object(Struct type, Object object, boolean isOwn) {
        Map<String, Object> fields = new HashMap<>();
        for (Member member : type.members()) {
            if (member.forOwner() && !isOwn) continue;
            if (isCatalog() && isHollow(member.type())) continue;
            if (member.type() instanceof Axis axis && type.hasFormula()) {
                fields.put(member.name(), onCourse(axis, formula(type, object, member.name())));
                continue;
            }
            fields.put(
                    member.name(),
                    value(member.type(), object == null ? null : GameClasses.get(object, member.name())));
        }
        if (isCatalog() && (object instanceof Entity || object instanceof Puppet))
            fields.put("id", netIds.expect(object));
        else if (stage.isReferable(type)) fields.put("id", (double) stage.idOf((Entity) object));
        return fields;
    }

    /** Returns where a formula puts an object now, along one axis. It goes by the values as a client reads them. */
    double formula(Struct type, Object object, String axis) {
        long ticks = Math.max(0, stage.tick() - (Long) GameClasses.get(object, "since"));
        return read(type, object, axis) + read(type, object, "v" + axis) * (double) ticks / stage.tickRate();
    }

    private double read(Struct type, Object object, String name) {
        Type declared = type.members().stream()
                .filter(member -> member.name().equals(name))
                .findAny()
                .orElseThrow()
                .type();
        Type number = declared instanceof Axis axis ? axis.number() : ((Speed) declared).number();
        return number(number, ((Number) GameClasses.get(object, name)).doubleValue());
    }

    /** An int is rounded, and a half may go either way. */
    private Object onCourse(Axis axis, double exact) {
        double blur = !isCatalog() ? 0 : axis.number() instanceof Real real ? halfStep(real) : 0.5;
        return new Expected.Near(exact, blur + (axis.number() instanceof Int ? 0.5 : 0) + 1e-9);
    }

    /** A null is its type's zero. */
    Object value(Type type, Object value) {
        if (type instanceof Maybe maybe) return value == null ? Plain.ABSENT : value(maybe.present(), value);
        if (type instanceof MapOf map) return entries(map, value == null ? Map.of() : (Map<?, ?>) value);
        if (type instanceof Bool) return Boolean.TRUE.equals(value);
        if (type instanceof Axis axis) return isCatalog() ? place(axis.number(), value) : value(axis.number(), value);
        if (type instanceof Speed speed) return value(speed.number(), value);
        if (type instanceof Tuned tuned) {
            Object plain = value(tuned.plain(), value);
            return isCatalog() && stop != Stop.UNTOUCHED ? Blur.of(tuned, plain) : plain;
        }
        if (type instanceof Vector vector)
            return parts(List.of("x", "y", "z").subList(0, vector.axes()), vector.range(), value);
        if (type instanceof Rotation) return rotation(value == null ? new Quat(0, 0, 0, 1) : (Quat) value);
        if (type instanceof Choice choice)
            return value == null ? choice.values().get(0) : value.toString();
        if (type instanceof Struct record) return object(record, value, false);
        if (type instanceof Text text) return cut(value == null ? "" : (String) value, cap(text.maxBytes()));
        if (type instanceof Bytes blob) {
            byte[] bytes = value == null ? new byte[0] : (byte[]) value;
            return Plain.of(Arrays.copyOf(bytes, Math.min(bytes.length, cap(blob.maxBytes()))));
        }
        if (type instanceof ListOf list) {
            List<?> items = value == null ? List.of() : (List<?>) value;
            return items.stream()
                    .limit(cap(list.maxItems()))
                    .map(item -> value(list.item(), item))
                    .toList();
        }
        if (type instanceof Ref) {
            Entity target = (Entity) value;
            if (isNone(target)) return 0.0;
            if (!isCatalog()) return (double) stage.idOf(target);
            return stop == Stop.IN_CLIENT || stop == Stop.IN_EVENT
                    ? netIds.expect(target)
                    : (Object) netIds.learnt(target);
        }
        return Plain.of(number(type, value == null ? 0 : ((Number) value).doubleValue()));
    }

    private boolean isNone(Entity target) {
        return target == null || (stop != Stop.UNTOUCHED && stop != Stop.IN_EVENT && !stage.isAlive(target));
    }

    private Object entries(MapOf type, Map<?, ?> map) {
        List<?> keys = map.keySet().stream()
                .filter(key -> key != null && !(key instanceof Entity entity && isNone(entity)))
                .toList();
        return Plain.entries(Keys.kept(type.key(), keys, stage).stream()
                .limit(cap(type.maxItems()))
                .map(key -> List.of(value(type.key(), key), value(type.value(), map.get(key)))));
    }

    /** A catalog has no place for a record with nothing in it. */
    private static boolean isHollow(Type type) {
        return type instanceof Struct record && record.members().stream().allMatch(member -> isHollow(member.type()));
    }

    /** A catalog client has a position to within half a declared step, so an int is exact. */
    private static Object place(Type number, Object value) {
        double exact = ((Number) value).doubleValue();
        if (!(number instanceof Real real)) return exact;
        return new Expected.Near(exact, halfStep(real) + 1e-9);
    }

    private static double halfStep(Real axis) {
        return axis.range() == null ? 0.05 : step(axis.range()) / 2;
    }

    private Object parts(List<String> names, Bounds range, Object vector) {
        Map<String, Object> parts = new HashMap<>();
        for (String name : names) {
            parts.put(
                    name, value(new Real(false, range, false), vector == null ? null : GameClasses.get(vector, name)));
        }
        return parts;
    }

    private Object rotation(Quat given) {
        Quat turn = stop == Stop.UNTOUCHED ? given : unit(given);
        if (stop == Stop.UNTOUCHED || (!isCatalog() && stop != Stop.IN_GAME)) {
            return parts(List.of("x", "y", "z", "w"), new Bounds(-1, 1, 4), turn);
        }
        double tolerance = isCatalog() ? Expected.Rotation.QUAT3_TOLERANCE : Expected.Rotation.PACKED_TOLERANCE;
        return new Expected.Rotation(turn.x(), turn.y(), turn.z(), turn.w(), tolerance);
    }

    static Quat unit(Quat turn) {
        double length =
                Math.sqrt(turn.x() * turn.x() + turn.y() * turn.y() + turn.z() * turn.z() + turn.w() * turn.w());
        if (length == 0 || !Double.isFinite(length)) return new Quat(0, 0, 0, 1);
        return new Quat(turn.x() / length, turn.y() / length, turn.z() / length, turn.w() / length);
    }

    private double number(Type type, double value) {
        if (type instanceof Tick || type instanceof Since) return value - (double) seatedTick;
        if (stop == Stop.UNTOUCHED) return value;
        if (type instanceof Int whole) {
            return whole.range() == null
                    ? value
                    : clamp(value, whole.range().min(), whole.range().max());
        }
        Real real = (Real) type;
        if (stop == Stop.IN_PAYLOAD && real.isAngle()) return value;
        Bounds range = real.range();
        if (range == null) return Double.isNaN(value) ? 0 : (float) clamp(value, -Float.MAX_VALUE, Float.MAX_VALUE);
        double read = quantise(real.isAngle() ? wrap(value, range) : value, range);
        if (stop == Stop.IN_CLIENT || stop == Stop.IN_EVENT) return read;
        double handed = clamp(read, range.min(), range.max());
        return real.isFloat() && stop == Stop.IN_GAME ? (float) handed : handed;
    }

    static long steps(Bounds range) {
        return Math.round((range.max() - range.min()) / step(range)) + 1;
    }

    static double step(Bounds range) {
        return Double.parseDouble("1e-" + range.decimals());
    }

    private static double quantise(double value, Bounds range) {
        double scale = Double.parseDouble("1e" + range.decimals());
        long rounded = Double.isNaN(value) ? 0 : Math.round((value - range.min()) / step(range));
        long stored = Math.max(0, Math.min(rounded, steps(range) - 1));
        return (range.min() * scale + (double) stored) / scale;
    }

    private static double wrap(double angle, Bounds range) {
        double span = range.max() - range.min();
        double turn = range.decimals() > 0 && Math.abs(span - 2 * Math.PI) < step(range) / 2 ? 2 * Math.PI : span;
        return angle - turn * Math.floor((angle - range.min()) / turn);
    }

    private static double clamp(double value, double min, double max) {
        return Math.max(min, Math.min(value, max));
    }

    private int cap(int declared) {
        return stop == Stop.UNTOUCHED ? Integer.MAX_VALUE : declared;
    }

    static String cut(String text, int maxBytes) {
        int bytes = 0;
        StringBuilder kept = new StringBuilder();
        for (int point : text.codePoints().toArray()) {
            bytes += Character.toString(point).getBytes(UTF_8).length;
            if (bytes > maxBytes) break;
            kept.appendCodePoint(point);
        }
        return kept.toString();
    }
}
