package dev.tickwire.acceptance.crosslanguage;

import static java.lang.Double.POSITIVE_INFINITY;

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
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Makes up one game's definition. */
final class RandomBlueprints {
    /** Tick and send rates. Some don't divide, and at 1,000 ticks the 255-tick limit comes before the second does. */
    private static final int[][] RATES = {
        {60, 60}, {60, 20}, {30, 7}, {1000, 4}, {128, 30}, {20, 20}, {255, 1}, {1000, 60}, {5, 2}
    };

    private static final int[] TYPE_COUNTS = {3, 0, 1, 2, 7};

    /** Names that sort in surprising ways, or that mean something to JavaScript. */
    private static final List<String> NAMES = List.of(
            "a", "B", "a1", "a10", "a2", "_z", "$", "größe", "名", "constructor", "length", "type", "name", "valueOf");

    private static final List<Bounds> INT_RANGES = List.of(
            new Bounds(7, 7, 0),
            new Bounds(0, 1, 0),
            new Bounds(0, 255, 0),
            new Bounds(0, 256, 0),
            new Bounds(-1, Integer.MAX_VALUE, 0),
            new Bounds(Integer.MIN_VALUE, Integer.MAX_VALUE, 0));

    private static final List<Bounds> REAL_RANGES = List.of(
            new Bounds(2.5, 2.5, 1),
            new Bounds(-2, 2, 2),
            new Bounds(-0.25, 0.25, 1),
            new Bounds(0, 0.97, 1),
            new Bounds(0.05, 0.97, 1),
            new Bounds(-1e-6, 1e-6, 15),
            new Bounds(1e11, 1e11 + 50, 1),
            new Bounds(0, 4_294_967.295, 3));

    private static final List<Bounds> TURNS =
            List.of(new Bounds(0, 6.2832, 3), new Bounds(-180, 180, 0), new Bounds(0, 1, 2));

    private static final List<Type> SPEEDS = List.of(
            new Real(false, new Bounds(-20, 20, 1), false),
            new Real(true, null, false),
            new Int(new Bounds(-20, 20, 0)));

    private static final List<Tuned> TUNED = List.of(
            new Tuned(new Int(null), "VARI", 0),
            new Tuned(new Int(new Bounds(3, Integer.MAX_VALUE, 0)), "VARU", 0),
            new Tuned(new Real(true, null, false), "F16", 0),
            new Tuned(new Real(false, new Bounds(-0.3, 700.7, 2), false), "F16", 0),
            new Tuned(new Real(false, new Bounds(-0.3, 0.7, 3), false), "F32", 0),
            new Tuned(new Real(false, new Bounds(0.05, 0.97, 1), false), "UNORM", 16),
            new Tuned(new Real(false, new Bounds(-0.7, 1, 4), false), "SNORM", 8),
            new Tuned(new Real(false, TURNS.get(0), true), "ANGLE", 8),
            new Tuned(new Real(false, new Bounds(-3.1416, 3.1416, 2), true), "ANGLE", 32),
            new Tuned(new Bytes(5), "BYTES", 0));

    private static final String PLAYER = "Hero";

    private final Dice dice;
    private final List<String> targets = new ArrayList<>();
    private int declared;
    private boolean isWide;

    /** An event's maps get no entities as keys: the oracle can't tell which of the dead ones had a netId. */
    private boolean isEvent;

    private RandomBlueprints(Dice dice) {
        this.dice = dice;
    }

    /** The index, and not chance, picks the rates, the view and the counts, so that a few games have them all. */
    static Blueprint game(int index, Dice dice) {
        return new RandomBlueprints(dice).game(index);
    }

    /** Returns a game whose one entity type is small enough to have tens of thousands of. */
    static Blueprint crowd(Dice dice) {
        RandomBlueprints maker = new RandomBlueprints(dice);
        Struct grain = new Struct(
                "Grain",
                List.of(
                        new Member("on", new Bool(), false, false),
                        new Member("size", new Int(new Bounds(0, dice.between(1 << 16, 1 << 18), 0)), false, false)));
        Struct instance = new Struct("Crowd", maker.members(2, 1, true));
        Struct player = new Struct(PLAYER, maker.members(2, 1, true));
        Struct join = new Struct("Join", List.of());
        return new Blueprint(instance, join, player, List.of(grain), List.of(), List.of(), 20, 20, POSITIVE_INFINITY);
    }

    /** Returns a game whose entities are large enough for a hundred to overflow a catalog frame. */
    static Blueprint herd() {
        Struct cow = new Struct("Cow", List.of(Member.SERIAL, new Member("brand", new Bytes(15_000), false, false)));
        Struct instance = new Struct("Herd", List.of());
        Struct player = new Struct(PLAYER, List.of(Member.SERIAL));
        Struct join = new Struct("Join", List.of());
        return new Blueprint(instance, join, player, List.of(cow), List.of(), List.of(), 20, 20, POSITIVE_INFINITY);
    }

    private Blueprint game(int index) {
        boolean hasRadius = index % 2 == 1;
        isWide = index == 2 || index == 13;
        // A client knows of no tick or object before it joins.
        Struct join = new Struct("Join", members(dice.between(0, 4), 2, false));
        List<String> entityNames = Stream.generate(this::className)
                .limit(TYPE_COUNTS[index % TYPE_COUNTS.length])
                .toList();
        targets.addAll(entityNames);
        targets.addAll(List.of(PLAYER, Ref.ANY));
        int[] rates = RATES[index % RATES.length];
        return new Blueprint(
                object("Game" + index, false),
                join,
                object(PLAYER, hasRadius),
                entityNames.stream().map(name -> object(name, dice.chance(0.7))).toList(),
                events(),
                records(TYPE_COUNTS[index / 2 % TYPE_COUNTS.length]),
                rates[0],
                rates[1],
                hasRadius ? 40 : POSITIVE_INFINITY);
    }

    private Struct object(String name, boolean hasPosition) {
        // Past 64 fields, a mask no longer fits a long.
        int count = isWide ? 70 : dice.between(0, 6);
        List<Member> members = new ArrayList<>();
        for (Member member : members(count, count > 6 ? 0 : 3, true)) {
            boolean forOwner = name.equals(PLAYER) && dice.chance(0.4);
            members.add(new Member(member.name(), member.type(), dice.chance(0.15), forOwner));
        }
        if (hasPosition) members.addAll(position());
        if (!members.isEmpty() && !name.startsWith("Game")) members.add(Member.SERIAL);
        return new Struct(name, members);
    }

    private List<Member> position() {
        Type number = dice.pick(List.of(
                new Real(false, new Bounds(0, Axis.EXTENT, 1), false),
                new Real(true, null, false),
                new Int(new Bounds(-5, Axis.EXTENT, 0))));
        Type pace = dice.pick(SPEEDS);
        boolean isFixed = dice.chance(0.2);
        boolean hasFormula = dice.chance(0.35);
        List<Member> members = new ArrayList<>();
        for (String role : List.of("X", "Y", "Z").subList(0, dice.chance(0.4) ? 3 : 2)) {
            String name = role.toLowerCase(Locale.ROOT);
            members.add(new Member(name, new Axis(role, number), isFixed, false));
            if (hasFormula) members.add(new Member("v" + name, new Speed("V" + role, pace), isFixed, false));
        }
        if (hasFormula) members.add(new Member("since", new Since(), isFixed, false));
        return members;
    }

    private List<Struct> events() {
        isEvent = true;
        List<Struct> events = records(dice.between(0, 3));
        isEvent = false;
        return events;
    }

    private List<Struct> records(int count) {
        return Stream.generate(() -> new Struct(className(), members(dice.between(0, 4), 2, true)))
                .limit(count)
                .toList();
    }

    private List<Member> members(int count, int depth, boolean isSeated) {
        return names(count).stream()
                .map(name -> new Member(name, type(depth, dice.between(1, 4), isSeated), false, false))
                .toList();
    }

    /** One annotation caps a list or map and those in it alike, so {@code maxItems} is handed down. */
    private Type type(int depth, int maxItems, boolean isSeated) {
        Type type = present(depth, maxItems, isSeated);
        return dice.chance(0.15) && !(type instanceof Ref) ? new Maybe(type) : type;
    }

    private Type key(boolean isSeated) {
        return switch (dice.between(0, isSeated && !targets.isEmpty() && !isEvent ? 4 : 2)) {
            case 0 -> new Int(dice.chance(0.3) ? null : dice.pick(INT_RANGES));
            case 1 -> new Choice(className(), names(dice.pick(List.of(1, 3, 17))));
            case 2 -> new Text(dice.pick(List.of(1, 5, 16)));
            default -> new Ref(dice.pick(targets));
        };
    }

    private Type present(int depth, int maxItems, boolean isSeated) {
        if (depth > 0 && dice.chance(0.28)) {
            Type item = type(depth - 1, maxItems, isSeated);
            return dice.chance(0.5) ? new ListOf(item, maxItems) : new MapOf(key(isSeated), item, maxItems);
        }
        if (depth > 0 && dice.chance(0.2)) {
            return new Struct(className(), members(dice.between(0, 3), depth - 1, isSeated));
        }
        return switch (dice.between(0, isSeated ? 16 : 14)) {
            case 0 -> new Bool();
            case 1 -> new Int(null);
            case 2 -> new Int(dice.pick(INT_RANGES));
            case 3 -> new Int(new Bounds(-dice.between(0, 1000), dice.between(0, 1 << dice.between(0, 30)), 0));
            case 4 -> new Real(dice.chance(0.5), null, false);
            case 5 -> new Real(dice.chance(0.3), dice.pick(REAL_RANGES), false);
            case 6 -> new Real(dice.chance(0.3), randomRange(), false);
            case 7 -> new Real(dice.chance(0.3), dice.pick(TURNS), true);
            case 8 -> new Choice(className(), names(dice.pick(List.of(1, 2, 3, 4, 5, 17))));
            case 9 -> new Text(dice.pick(List.of(1, 5, 16, 140)));
            case 10 -> new Bytes(dice.pick(List.of(1, 5, 16, 140)));
            case 11 -> new Vector(dice.between(2, 3), dice.chance(0.7) ? dice.pick(REAL_RANGES) : randomRange());
            case 12 -> new Rotation();
            case 13, 14 -> dice.pick(TUNED);
            case 15 -> new Tick();
            default -> targets.isEmpty() ? new Bool() : new Ref(dice.pick(targets));
        };
    }

    private Bounds randomRange() {
        double min = dice.between(-100_000, 100_000) / 100.0;
        return new Bounds(min, min + dice.between(0, 400_000) / 100.0, dice.between(0, 6));
    }

    private List<String> names(int count) {
        Set<String> names = new LinkedHashSet<>();
        while (names.size() < count) {
            String name = dice.pick(NAMES);
            if (!names.add(name)) names.add(name + "_" + names.size());
        }
        return List.copyOf(names);
    }

    /** The first letter is random, so that schema order differs from the order of declaration. */
    private String className() {
        return dice.pick(List.of("A", "F", "S", "Z", "k")) + declared++;
    }
}
