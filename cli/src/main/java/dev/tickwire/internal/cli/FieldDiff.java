package dev.tickwire.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.cli.Change.Effect;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Holds;
import dev.tickwire.internal.wire.SchemaWriter;
import dev.tickwire.internal.wire.packed.SchemaHash;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares two versions of fields that flow one way, and reports each change with its effect on each wire. */
record FieldDiff(Flow flow, Consumer<Change> report) {
    private static final Set<String> OF_A_FORMULA = Set.of("vx", "vy", "vz", "since");

    enum Flow {
        /** From the server. */
        STATE,
        /** From a catalog client as JSON, which the server checks. */
        JOIN,
        /** From a catalog client that fits each value to the new catalog. */
        COMMAND
    }

    interface Pairs<T> {
        void take(String name, @Nullable T older, @Nullable T newer);
    }

    /** Matches things up by name, and gives null for a side that lacks one. */
    static <T> void pair(List<T> older, List<T> newer, Function<T, String> nameOf, Pairs<T> pairs) {
        Map<String, T> unmatched = new LinkedHashMap<>();
        newer.forEach(item -> unmatched.put(nameOf.apply(item), item));
        older.forEach(item -> pairs.take(nameOf.apply(item), item, unmatched.remove(nameOf.apply(item))));
        unmatched.forEach((name, item) -> pairs.take(name, null, item));
    }

    void compare(String table, List<Field> older, List<Field> newer) {
        pair(older, newer, Field::name, (name, was, now) -> {
            String path = table + "." + name;
            if (was == null) {
                report.accept(new Change(path, "is new", Effect.NEW_HASH, Effect.NONE));
            } else if (now == null) {
                boolean isMissed = flow == Flow.STATE && !isLibrarys(was, table);
                report.accept(new Change(
                        path,
                        "is gone",
                        Effect.NEW_HASH,
                        isMissed ? Effect.breaks("code that reads it fails") : Effect.NONE));
            } else {
                compareMeanings(path, was, now);
                compareTypes(path, was.codec(), now.codec(), now.isAngle());
            }
        });
    }

    /** A catalog client hides an epoch, and gives every object an id whether or not the schema has one. */
    private static boolean isLibrarys(Field field, String table) {
        boolean isId = field.name().equals("id") && field.codec() instanceof Codec.Ref && !table.contains(".");
        return isId || Field.EPOCH.equals(field.hint());
    }

    private void compareMeanings(String path, Field was, Field now) {
        if (was.guarded() != now.guarded()) {
            report.accept(new Change(
                    path, now.guarded() ? "is now a secret" : "is no longer a secret", Effect.NONE, Effect.NONE));
        }
        if (Objects.equals(was.hint(), now.hint())) return;
        String before = Objects.requireNonNullElse(was.hint(), "plain");
        String after = Objects.requireNonNullElse(now.hint(), "plain");
        boolean moves = OF_A_FORMULA.contains(before) || OF_A_FORMULA.contains(after);
        Effect packed = moves ? Effect.risk("an old client puts a moving object in the wrong place") : Effect.NONE;
        report.accept(
                new Change(path, "was marked %s, and is now marked %s".formatted(before, after), packed, Effect.NONE));
    }

    private void compareTypes(String path, Codec was, Codec now, boolean isAngle) {
        Codec older = present(was);
        Codec newer = present(now);
        boolean areAlike = kind(older).equals(kind(newer));
        boolean hasParts = areAlike && (older instanceof Codec.ListOf || older instanceof Codec.RecordOf);
        if (!TypeWords.of(was).equals(TypeWords.of(now))) {
            // A list's own line is not to blame for a change in its items.
            boolean keepsLayout = hasParts
                    ? isNullable(was) == isNullable(now)
                    : SchemaHash.text(was).equals(SchemaHash.text(now));
            report.accept(new Change(
                    path,
                    "was %s, and is now %s".formatted(TypeWords.of(was), TypeWords.of(now)),
                    keepsLayout ? onPacked(was, now) : Effect.NEW_HASH,
                    onCatalog(was, now, isAngle)));
        }
        if (older instanceof Codec.RecordOf from && newer instanceof Codec.RecordOf to) {
            compare(path, from.fields(), to.fields());
        } else if (areAlike && older instanceof Codec.ListOf from && newer instanceof Codec.ListOf to) {
            compareTypes(path + "[]", from.item(), to.item(), isAngle);
        }
    }

    /** The bits are laid out as before. A client takes any length, but the server holds it to the new caps. */
    private Effect onPacked(Codec was, Codec now) {
        boolean isTighter =
                cap(now) < cap(was) || (isNullable(was) && isNullable(now) && cap(present(now)) < cap(present(was)));
        if (flow != Flow.STATE && isTighter) return Effect.risk("an old client that sends more is closed with 1007");
        if (!(was instanceof Codec.ListOf from && now instanceof Codec.ListOf to) || from.holds() == to.holds())
            return Effect.NONE;
        if (flow != Flow.STATE)
            return to.holds() == Holds.MAP
                    ? Effect.risk("a key that an old client sends twice is refused")
                    : Effect.NONE;
        return from.holds() == Holds.ITEMS ? Effect.NONE : Effect.risk("an old client may not show all of the items");
    }

    private Effect onCatalog(Codec was, Codec now, boolean isAngle) {
        Codec written = present(flow == Flow.STATE ? now : was);
        Codec read = present(flow == Flow.STATE ? was : now);
        boolean widens = (kind(written).equals("int") && kind(read).equals("number"))
                || (written instanceof Codec.Choice && read instanceof Codec.Text);
        if (!widens && !kind(written).equals(kind(read))) {
            return Effect.breaks(
                    flow == Flow.JOIN
                            ? "an old client's join is refused with 4100"
                            : "code that uses it as before fails");
        }
        boolean hasStrangers = written instanceof Codec.Choice sent
                && read instanceof Codec.Choice known
                && !known.values().containsAll(sent.values());
        if (flow == Flow.STATE) {
            if (isNullable(now) && !isNullable(was)) return Effect.risk("code that reads it may meet null");
            return hasStrangers ? Effect.risk("code that reads it may meet a value that it doesn't know") : Effect.NONE;
        }
        boolean overflows = (written instanceof Codec.Choice names && read instanceof Codec.Text text)
                ? names.values().stream().anyMatch(name -> name.getBytes(UTF_8).length > text.maxBytes())
                : cap(read) < cap(written);
        if (flow == Flow.JOIN) {
            boolean isRefused = hasStrangers
                    || overflows
                    || (!isAngle && (least(read) > least(written) || most(read) < most(written)));
            return isRefused
                    ? Effect.risk("a join with a value that no longer fits is refused with 4100")
                    : Effect.NONE;
        }
        // The client clamps a number and cuts text.
        boolean fails = hasStrangers || (overflows && !(read instanceof Codec.Text));
        return fails ? Effect.risk("code that sends a value that no longer fits fails") : Effect.NONE;
    }

    private static boolean isNullable(Codec codec) {
        return codec instanceof Codec.ListOf list && list.holds() == Holds.NULLABLE;
    }

    private static Codec present(Codec codec) {
        return isNullable(codec) ? ((Codec.ListOf) codec).item() : codec;
    }

    private static String kind(Codec codec) {
        return codec instanceof Codec.ListOf list ? list.holds().word() : SchemaWriter.typeName(codec);
    }

    /** Returns the most bytes or items that a value can have, or zero for one that has no length. */
    private static int cap(Codec codec) {
        if (codec instanceof Codec.Text text) return text.maxBytes();
        if (codec instanceof Codec.Bytes bytes) return bytes.maxBytes();
        return codec instanceof Codec.ListOf list ? list.maxItems() : 0;
    }

    private static double least(Codec codec) {
        if (codec instanceof Codec.RangedInt range) return range.min();
        if (codec instanceof Codec.RangedNumber range) return range.min();
        return codec instanceof Codec.Int32 ? Integer.MIN_VALUE : Double.NEGATIVE_INFINITY;
    }

    private static double most(Codec codec) {
        if (codec instanceof Codec.RangedInt range) return range.max();
        if (codec instanceof Codec.RangedNumber range) return range.max();
        return codec instanceof Codec.Int32 ? Integer.MAX_VALUE : Double.POSITIVE_INFINITY;
    }
}
