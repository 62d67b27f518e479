package dev.tickwire.acceptance.crosslanguage;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.tickwire.Entity;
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
import dev.tickwire.math.Vec2;
import dev.tickwire.math.Vec3;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes up the Java values of a game's types: ordinary ones, those on an edge, and those past it. */
final class RandomValues {
    private static final List<String> LETTERS = List.of("a", "Z", " ", "\0", "\n", "\"", "é", "€", "\uFEFF", "🚀");
    private static final List<Double> ODD_NUMBERS =
            List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e300, -0.0, 1e-44);

    private final Dice dice;
    private final GameClasses classes;
    private final Stage stage;
    private final boolean forState;
    private final Predicate<Entity> canBeNamed;

    /** State may hold what a client can't send: nulls, NaN, infinities, and lists and bytes over their caps. */
    RandomValues(Dice dice, GameClasses classes, Stage stage, boolean forState, Predicate<Entity> canBeNamed) {
        this.dice = dice;
        this.classes = classes;
        this.stage = stage;
        this.forState = forState;
        this.canBeNamed = canBeNamed;
    }

    Object of(Type type) {
        if (type instanceof Maybe maybe) return dice.chance(0.35) ? null : of(maybe.present());
        if (type instanceof Tuned tuned) return of(tuned.plain());
        if (type instanceof Bool) return dice.chance(0.5);
        if (type instanceof Int whole) return whole(whole.range());
        if (type instanceof Real real) return box(real, real(real.range()));
        if (type instanceof Axis axis) {
            double place = dice.fraction() * Axis.EXTENT;
            return axis.number() instanceof Real real ? box(real, place) : (Object) (int) place;
        }
        if (type instanceof Speed speed) {
            double pace = (2 * dice.fraction() - 1) * dice.pick(List.of(0.0, 0.3, 5.0, 25.0));
            return speed.number() instanceof Real real ? box(real, pace) : (Object) (int) pace;
        }
        if (type instanceof Since) return stage.tick() + dice.between(-2 * stage.tickRate(), stage.tickRate());
        if (type instanceof Tick)
            return stage.tick() + dice.between(-1, 1) * (long) dice.between(0, 1 << dice.between(0, 30));
        if (type instanceof Ref ref) return stage.anyTarget(ref.target(), canBeNamed);
        if (forState && dice.chance(0.04)) return null;
        if (type instanceof Vector vector) {
            Bounds range = vector.range();
            return vector.axes() == 2
                    ? new Vec2(real(range), real(range))
                    : new Vec3(real(range), real(range), real(range));
        }
        if (type instanceof Rotation) {
            Quat any = new Quat(part(), part(), part(), part());
            return forState ? any : Oracle.unit(any);
        }
        if (type instanceof Choice choice) return dice.pick(classes.constants(choice.name()));
        if (type instanceof Text text) return text(text.maxBytes());
        if (type instanceof Bytes blob) {
            byte[] bytes = new byte[size(blob.maxBytes())];
            for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) dice.anyLong();
            return bytes;
        }
        if (type instanceof ListOf list) {
            return Stream.generate(() -> of(list.item()))
                    .limit(size(list.maxItems()))
                    .collect(toCollection(ArrayList::new));
        }
        if (type instanceof MapOf map) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            for (int left = size(map.maxItems()); left > 0; left--) {
                Object key = of(map.key());
                // A client's keys must stay apart, so it sends only those that fit as they are.
                if (forState || (key != null && key.equals(Keys.fitted(map.key(), key))))
                    entries.put(key, of(map.value()));
            }
            return entries;
        }
        Struct record = (Struct) type;
        return classes.create(
                record.name(),
                record.members().stream().map(member -> of(member.type())).toArray());
    }

    /** Changes a list, map or array somewhere in a value, without assigning a field. */
    void changeInPlace(Type type, Object value) {
        if (value instanceof byte[] bytes && bytes.length > 0) {
            bytes[dice.between(0, bytes.length - 1)]++;
        } else if (type instanceof ListOf list && value instanceof List<?> items) {
            if (items.isEmpty()) return;
            if (dice.chance(0.5)) changeInPlace(list.item(), dice.pick(items));
            else if (dice.chance(0.7)) Collections.rotate(items, 1);
            else items.remove(0);
        } else if (type instanceof Maybe maybe) {
            changeInPlace(maybe.present(), value);
        } else if (type instanceof MapOf map && value instanceof Map<?, ?> entries) {
            if (entries.isEmpty()) return;
            Object key = dice.pick(new ArrayList<>(entries.keySet()));
            if (dice.chance(0.6)) changeInPlace(map.value(), entries.get(key));
            else entries.remove(key);
        } else if (type instanceof Struct record && value != null) {
            for (Member member : record.members()) changeInPlace(member.type(), GameClasses.get(value, member.name()));
        }
    }

    private int whole(Bounds range) {
        if (dice.chance(0.1)) return dice.pick(List.of(Integer.MIN_VALUE, -1, 0, Integer.MAX_VALUE));
        if (range == null) return (int) dice.anyLong();
        if (dice.chance(0.2)) return (int) ((dice.chance(0.5) ? range.min() : range.max()) + dice.between(-1, 1));
        return dice.between((int) range.min(), (int) range.max());
    }

    private double real(Bounds range) {
        if (forState && dice.chance(0.05)) return dice.pick(ODD_NUMBERS);
        if (range == null) return (dice.fraction() - 0.5) * Math.pow(10, dice.between(-10, 30));
        double step = Math.pow(10, -range.decimals());
        double span = range.max() - range.min();
        return switch (dice.between(0, 7)) {
            case 0 -> range.min();
            case 1 -> range.max();
            case 2 -> range.min() + (Math.floor(dice.fraction() * span / step) + 0.5) * step;
            case 3 -> range.min() + (dice.fraction() - 0.5) * 10 * (span + 1);
            default -> range.min() + dice.fraction() * span;
        };
    }

    /** Parts that are equal or zero are where a rotation's codec has to break a tie. */
    private double part() {
        return dice.chance(0.3) ? dice.between(-1, 1) : real(new Bounds(-1, 1, 4));
    }

    private static Object box(Real type, double value) {
        if (type.isFloat()) return (float) value;
        return value;
    }

    private String text(int maxBytes) {
        return Stream.generate(() -> dice.pick(LETTERS))
                .limit(dice.between(0, maxBytes / 2 + 2))
                .collect(joining());
    }

    private int size(int cap) {
        return Math.min(dice.between(0, cap + 1 + cap / 4), forState ? cap + 2 : cap);
    }
}
