package dev.tickwire.internal.model;

import dev.tickwire.Sync;
import dev.tickwire.internal.wire.Codec;
import dev.tickwire.math.Vec2;
import dev.tickwire.math.Vec3;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a field or a record, and checks it against its role. Null means that a fault has been added. */
final class FieldReader {
    private final Faults faults;
    private final TypeReader types;

    /** Takes the game's player and entity classes, which are all that a reference can name. */
    FieldReader(Faults faults, List<Class<?>> spawnable) {
        this.faults = faults;
        this.types = new TypeReader(faults, spawnable, this::readRecord);
    }

    static String nameOf(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }

    static Sync.Role roleOf(Field field) {
        Sync sync = field.getAnnotation(Sync.class);
        return sync == null ? Sync.Role.PLAIN : sync.as();
    }

    /** Tells whether any field read so far can refer to a class. */
    boolean isReferable(Class<?> type) {
        return types.isReferable(type);
    }

    /** Reads a field as a class has it, which may have inherited it from a generic one. */
    @Nullable
    FieldModel read(Field field, Class<?> owner) {
        faults.checkName(nameOf(field), field.getName());
        if (FieldModel.places(roleOf(field)) && (field.getType() == Vec2.class || field.getType() == Vec3.class)) {
            fault(
                    field,
                    "is %s, but a position or velocity can't be one vector".formatted(roleOf(field)),
                    "Give each axis a number of its own, as in @Sync(as = X) double x");
            return null;
        }
        Mapping mapping = types.read(new TypeUse(field, owner));
        if (mapping == null || !fitsRole(field, mapping) || !faults.open(field, field.getDeclaringClass())) {
            return null;
        }
        try {
            return FieldModel.of(
                    field.getName(),
                    mapping,
                    roleOf(field),
                    Modifier.isFinal(field.getModifiers()),
                    Tuning.read(field, mapping, faults),
                    MethodHandles.lookup().unreflectGetter(field));
        } catch (IllegalAccessException e) {
            throw Reflection.unwrap(e);
        }
    }

    /** Reads a record, leaving out the components that have faults. */
    RecordMapping readRecord(Class<?> type) {
        try {
            List<FieldModel> components = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                FieldModel model = readComponent(type.getDeclaredField(component.getName()));
                if (model != null) components.add(model);
            }
            Constructor<?> constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            faults.open(constructor, type);
            return new RecordMapping(constructor, components);
        } catch (ReflectiveOperationException e) {
            throw Reflection.unwrap(e);
        }
    }

    private @Nullable FieldModel readComponent(Field field) {
        Sync sync = field.getAnnotation(Sync.class);
        if (sync != null && sync.to() == Sync.Audience.OWNER) {
            fault(field, "is for the OWNER, but a record is sent whole", "Make it a field of the player");
        }
        if (sync != null && sync.to() == Sync.Audience.TRUSTED) {
            fault(field, "is for the TRUSTED, but a record is sent whole", "Make it a field of the entity or player");
        }
        if (FieldModel.places(roleOf(field))) {
            fault(field, "is " + roleOf(field) + ", but a record has no position", "Remove its @Sync");
        }
        return read(field, field.getDeclaringClass());
    }

    private boolean fitsRole(Field field, Mapping mapping) {
        Sync.Role role = roleOf(field);
        if (FieldModel.places(role) && mapping instanceof NullableMapping) {
            fault(
                    field,
                    "is " + role + ", and a position can't be @Nullable",
                    "Remove that, or use a @Nullable Vec2 with no `as`");
            return false;
        }
        Codec codec = mapping.leaf().codec();
        boolean ranged = codec instanceof Codec.RangedInt || codec instanceof Codec.RangedNumber;
        boolean number = ranged || codec instanceof Codec.Int32 || codec instanceof Codec.Float32;
        String needed = switch (role) {
            case PLAIN -> null;
            case X, Y, Z, VX, VY, VZ -> number && mapping instanceof ScalarMapping ? null : "an int, float or double";
            case ANGLE ->
                codec instanceof Codec.RangedNumber range && range.steps() > 1
                        ? null
                        : "a float or double with a @Range of one turn, such as (min = 0, max = 6.2832, decimals = 3)";
            case SINCE -> mapping.codec() instanceof Codec.Tick ? null : "a long";
            case TICK -> codec instanceof Codec.Tick ? null : "a long";
        };
        if (needed != null) fault(field, "can't be " + role + " as it is", "Make it " + needed);
        return needed == null;
    }

    private void fault(Field field, String problem, String fix) {
        faults.add(nameOf(field), problem, fix);
    }
}
