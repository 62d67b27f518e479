package dev.tickwire.acceptance.crosslanguage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Entity;
import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Bool;
import dev.tickwire.acceptance.crosslanguage.Type.Bounds;
import dev.tickwire.acceptance.crosslanguage.Type.Bytes;
import dev.tickwire.acceptance.crosslanguage.Type.Choice;
import dev.tickwire.acceptance.crosslanguage.Type.Int;
import dev.tickwire.acceptance.crosslanguage.Type.ListOf;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Real;
import dev.tickwire.acceptance.crosslanguage.Type.Ref;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import dev.tickwire.acceptance.crosslanguage.Type.Text;
import dev.tickwire.acceptance.crosslanguage.Type.Tick;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Works out, from the protocol's formulas, what becomes of a game's Java values on one viewer's connection. It uses
 * none of Tickwire's codecs. Its answers are {@link Plain}.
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
        IN_GAME
    }

    private final Stage stage;
    private final long seatedTick;
    private final Stop stop;

    Oracle(Stage stage, long seatedTick, Stop stop) {
        this.stage = stage;
        this.seatedTick = seatedTick;
        this.stop = stop;
    }

    Map<String, Object> object(Struct type, Object object, boolean isOwn) {
        Map<String, Object> fields = new HashMap<>();
        for (Member member : type.members()) {
            if (member.forOwner() && !isOwn) continue;
            fields.put(
                    member.name(),
                    value(member.type(), object == null ? null : GameClasses.get(object, member.name())));
        }
        if (stage.isReferable(type)) fields.put("id", (double) stage.idOf((Entity) object));
        return fields;
    }

    /** A null is its type's zero. */
    Object value(Type type, Object value) {
        if (type instanceof Bool) return Boolean.TRUE.equals(value);
        if (type instanceof Axis axis) return value(axis.number(), value);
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
            boolean isNone =
                    target == null || (stop != Stop.UNTOUCHED && stop != Stop.IN_EVENT && !stage.isAlive(target));
            return isNone ? 0.0 : (double) stage.idOf(target);
        }
        return Plain.of(number(type, value == null ? 0 : ((Number) value).doubleValue()));
    }

    private double number(Type type, double value) {
        if (type instanceof Tick) return value - (double) seatedTick;
        if (stop == Stop.UNTOUCHED) return value;
        if (type instanceof Int whole) {
            return whole.range() == null
                    ? value
                    : clamp(value, whole.range().min(), whole.range().max());
        }
        Real real = (Real) type;
        Bounds range = real.range();
        if (range == null) return Double.isNaN(value) ? 0 : (float) clamp(value, -Float.MAX_VALUE, Float.MAX_VALUE);
        double read = quantise(real.isAngle() ? wrap(value, range) : value, range);
        if (stop != Stop.IN_GAME) return read;
        double handed = clamp(read, range.min(), range.max());
        return real.isFloat() ? (float) handed : handed;
    }

    static long steps(Bounds range) {
        return Math.round((range.max() - range.min()) / step(range)) + 1;
    }

    private static double step(Bounds range) {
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

    private static String cut(String text, int maxBytes) {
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
