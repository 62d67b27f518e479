package dev.tickwire.internal.model;

import dev.tickwire.Catalog;
import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Codec;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field's {@link Catalog} annotation. A zero or an empty name stands for the default. */
public record Tuning(Catalog.Codec codec, int bits, String group, double tolerance, double maxSpeed) {
    public static final Tuning NONE = new Tuning(Catalog.Codec.AUTO, 0, "", 0, 0);
    public static final int MAX_GROUPS = 8;

    /** Padding is not among an object's words, by which the size of a frame is foreseen, so there mustn't be much. */
    private static final int MAX_FIXED_BYTES = 64;

    /** Reads a field's, and adds a fault for whatever doesn't suit the field, or what is innermost in it. */
    static Tuning read(Field field, Mapping mapping, Faults faults) {
        Catalog given = field.getAnnotation(Catalog.class);
        Mapping leaf = mapping.leaf();
        // Its two bytes are read against the message's own tick, which is not at hand within a blob.
        if (mapping.codec() instanceof Codec.ListOf
                && hasShortTick(given == null ? Catalog.Codec.AUTO : given.codec(), leaf)) {
            faults.add(
                    FieldReader.nameOf(field),
                    "has a TICK_LO within a list, map or nullable value",
                    "Remove that codec");
        }
        if (given == null) return NONE;
        Tuning tuning = new Tuning(given.codec(), given.bits(), given.group(), given.tolerance(), given.maxSpeed());
        tuning.check(FieldReader.nameOf(field), leaf.codec(), FieldReader.roleOf(field), faults);
        if (!tuning.group.isEmpty() && field.getDeclaringClass().isRecord()) {
            faults.add(FieldReader.nameOf(field), "names a group, but a record is sent whole", "Remove `group`");
        }
        return tuning;
    }

    private void check(String culprit, Codec type, Sync.Role role, Faults faults) {
        if (Axis.ROLES.contains(role) && (codec != Catalog.Codec.AUTO || !group.isEmpty())) {
            faults.add(culprit, "is part of a position, which has no codec or group of its own", "Remove them");
        } else if (needs(type, role) != null) {
            faults.add(culprit, "can't have the codec " + codec, "Give that to " + needs(type, role));
        }
        boolean isSized = codec == Catalog.Codec.UNORM || codec == Catalog.Codec.SNORM || codec == Catalog.Codec.ANGLE;
        if (bits != 0 && !(isSized && Set.of(8, 16, 24, 32).contains(bits))) {
            faults.add(
                    culprit, "can't have bits = " + bits, "Give 8, 16, 24 or 32, with the codec UNORM, SNORM or ANGLE");
        }
        if ((tolerance != 0 || maxSpeed != 0) && role != Sync.Role.X) {
            faults.add(culprit, "has a tolerance or maxSpeed, which are for a whole position", "Move them to its X");
        } else if (!(tolerance >= 0 && maxSpeed >= 0 && Double.isFinite(tolerance + maxSpeed))) {
            faults.add(
                    culprit,
                    "has a tolerance of %s and a maxSpeed of %s".formatted(tolerance, maxSpeed),
                    "Give finite numbers above 0");
        }
    }

    /** Returns what the codec is for, or null if a field is such a one. */
    private @Nullable String needs(Codec type, Sync.Role role) {
        Codec.RangedNumber range = type instanceof Codec.RangedNumber ranged ? ranged : null;
        return switch (codec) {
            case AUTO -> null;
            case U8 -> needsInt(type, 0, 0xff);
            case I8 -> needsInt(type, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case U16 -> needsInt(type, 0, 0xffff);
            case I16 -> needsInt(type, Short.MIN_VALUE, Short.MAX_VALUE);
            case U32, VARU -> needsInt(type, 0, Integer.MAX_VALUE);
            case I32, VARI -> needsInt(type, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case F16, F32 -> range != null || type instanceof Codec.Float32 ? null : "a float or double";
            case UNORM ->
                range != null && range.min() >= 0 && range.max() <= 1
                        ? null
                        : "a float or double with a @Range within 0 to 1";
            case SNORM ->
                range != null && range.min() >= -1 && range.max() <= 1
                        ? null
                        : "a float or double with a @Range within -1 to 1";
            case ANGLE ->
                role == Sync.Role.ANGLE && range != null && range.period() == 2 * Math.PI
                        ? null
                        : "a @Sync(as = ANGLE) whose @Range is one turn in radians";
            case TICK_LO -> type instanceof Codec.Tick ? null : "a @Sync(as = TICK)";
            case BYTES ->
                type instanceof Codec.Bytes bytes && bytes.maxBytes() <= MAX_FIXED_BYTES
                        ? null
                        : "a byte[] with a cap of %d bytes or less".formatted(MAX_FIXED_BYTES);
        };
    }

    private static @Nullable String needsInt(Codec type, int min, int max) {
        Codec declared = type instanceof Codec.Int32 ? Codec.RangedInt.ANY : type;
        boolean fits = declared instanceof Codec.RangedInt range && range.min() >= min && range.max() <= max;
        return fits ? null : "an int with a @Range within %d to %d".formatted(min, max);
    }

    /** Adds the faults in one audience's share of an object's fields. */
    static void checkState(Class<?> type, List<FieldModel> fields, Faults faults) {
        // The fields that name no group need one between them.
        long groups = fields.stream()
                .filter(field -> !field.isAxis())
                .map(field -> field.tuning().group)
                .distinct()
                .count();
        if (groups > MAX_GROUPS) {
            faults.add(
                    type.getSimpleName(),
                    "has %d groups of fields".formatted(groups),
                    "Have %d at most".formatted(MAX_GROUPS));
        }
        for (FieldModel field : fields) {
            if (hasShortTick(field.tuning().codec, field.mapping())) {
                faults.add(
                        type.getSimpleName() + "." + field.name(),
                        "holds a TICK_LO, which would go wrong as the state grew old",
                        "Keep that codec to events and commands");
            }
        }
    }

    private static boolean hasShortTick(Catalog.Codec codec, Mapping mapping) {
        return codec == Catalog.Codec.TICK_LO
                || (mapping.leaf() instanceof RecordMapping record
                        && record.fields().stream()
                                .anyMatch(field -> hasShortTick(field.tuning().codec, field.mapping())));
    }
}
