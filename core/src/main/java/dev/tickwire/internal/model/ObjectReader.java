package dev.tickwire.internal.model;

import dev.tickwire.Entity;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Sync;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the {@link Sync} fields of the instance's class, the player's or an entity's. */
final class ObjectReader {

    private final Class<?> type;
    private final Faults faults;
    private final FieldReader fieldReader;
    private final List<Field> synced = new ArrayList<>();
    private final List<FieldModel> everyones = new ArrayList<>();

    /** Those of {@link #everyones} that only trusted viewers get the values of. */
    private final List<FieldModel> guarded = new ArrayList<>();

    private final List<FieldModel> owners = new ArrayList<>();

    ObjectReader(Class<?> type, FieldReader fieldReader, Faults faults) {
        this.type = type;
        this.faults = faults;
        this.fieldReader = fieldReader;
        for (Field field : Reflection.fields(type)) {
            Sync sync = field.getAnnotation(Sync.class);
            if (sync != null) {
                read(field, sync);
            } else if (field.isAnnotationPresent(Range.class) || field.isAnnotationPresent(MaxSize.class)) {
                fault(field, "has a @Range or @MaxSize but is not sent", "Add @Sync, or remove them");
            } else if (field.isAnnotationPresent(dev.tickwire.Catalog.class)) {
                fault(field, "has a @Catalog but is not sent", "Add @Sync, or remove it");
            }
        }
        checkPosition(Sync.Role.X, Sync.Role.Y);
        checkPosition(Sync.Role.Y, Sync.Role.X);
        checkPosition(Sync.Role.Z, Sync.Role.X);
        checkPosition(Sync.Role.VX, Sync.Role.X, Sync.Role.VY, Sync.Role.SINCE);
        checkPosition(Sync.Role.VY, Sync.Role.VX);
        checkPosition(Sync.Role.VZ, Sync.Role.Z, Sync.Role.VX);
        checkPosition(Sync.Role.SINCE, Sync.Role.VX);
        checkQuestions();
        if (!guarded.isEmpty()) {
            add(FieldModel.TRUSTED, "the flag that tells a client whether it is sent the TRUSTED fields");
            guarded.add(FieldModel.TRUSTED);
        }
        Tuning.checkState(type, everyones, faults);
        Tuning.checkState(type, owners, faults);
    }

    /** Tells whether the class tries to have a position, so that a fault in one is not also reported as its lack. */
    boolean declaresPosition() {
        return !withRole(Sync.Role.X).isEmpty() || !withRole(Sync.Role.Y).isEmpty();
    }

    /** Tells whether its author seems to have meant it to have a position. */
    boolean hasIdleCoordinates() {
        return !declaresPosition()
                && synced.stream().map(Field::getName).toList().containsAll(List.of("x", "y"));
    }

    /** Call this once all of the game has been read, because any field in it may refer to this type. */
    ObjectModel finish(int typeIndex, int tickRate) {
        boolean referable = fieldReader.isReferable(type);
        if (referable) {
            add(
                    FieldModel.of(
                            ObjectModel.ID,
                            new RefMapping(type),
                            Sync.Role.PLAIN,
                            true,
                            Tuning.NONE,
                            MethodHandles.identity(Object.class)),
                    "the id by which fields refer to " + type.getSimpleName());
        }
        if (everyones.stream().anyMatch(field -> FieldModel.places(field.role()) && !field.once())) {
            add(FieldModel.EPOCH, "the field that tells clients of a teleport");
        }
        return new ObjectModel(type, typeIndex, everyones, guarded, owners, referable, tickRate);
    }

    /** Adds a field of the library's. */
    private void add(FieldModel added, String purpose) {
        synced.stream()
                .filter(field -> field.getName().equals(added.name()))
                .forEach(field -> fault(field, "has the name that Tickwire gives to " + purpose, "Rename it"));
        everyones.add(added);
    }

    private void read(Field field, Sync sync) {
        if (Modifier.isStatic(field.getModifiers())) {
            fault(field, "is static, so every instance would share it", "Remove `static`");
            return;
        }
        if (synced.stream().anyMatch(other -> other.getName().equals(field.getName()))) {
            fault(field, "has the name of another @Sync field of " + type.getSimpleName(), "Rename one");
        }
        synced.add(field);
        boolean forOwner = sync.to() == Sync.Audience.OWNER;
        if (forOwner && !Player.class.isAssignableFrom(type)) {
            fault(field, "is for the OWNER, and only a player has one", "Move it to the player's class");
        }
        if (forOwner && FieldModel.places(sync.as())) {
            fault(field, "is for the OWNER, but others' views would give a position away", "Remove `to` or `as`");
        }
        if (isForTrusted(field)) checkTrusted(field, sync);
        FieldModel model = fieldReader.read(field, type);
        if (model == null) return;
        if (isForTrusted(field)) {
            model = model.changeable();
            guarded.add(model);
        }
        (forOwner ? owners : everyones).add(model);
    }

    private static boolean isForTrusted(Field field) {
        return field.getAnnotation(Sync.class).to() == Sync.Audience.TRUSTED;
    }

    private void checkTrusted(Field field, Sync sync) {
        if (!Entity.class.isAssignableFrom(type)) {
            fault(field, "is for the TRUSTED, but an instance trusts no one", "Move it to an entity or the player");
        } else if (FieldModel.places(sync.as())) {
            fault(
                    field,
                    "is for the TRUSTED, but others' views would give a position away",
                    "Remove `to`, and hide the whole object with visibleTo");
        } else if (!Question.TRUSTS.isAnsweredBy(type) && !Question.TRUSTS.isMissedBy(type)) {
            fault(
                    field,
                    "is for the TRUSTED, but %s doesn't say who they are".formatted(type.getSimpleName()),
                    "Override `%s`".formatted(Question.TRUSTS.signature()));
        }
    }

    /** Finds the methods that would never be called, since their author believes that they are. */
    private void checkQuestions() {
        String name = type.getSimpleName();
        for (Question question : Question.values()) {
            if (!question.isMissedBy(type)) continue;
            faults.add(
                    name + "." + question.method(),
                    "overrides nothing, so it would never be asked",
                    "Declare it as `%s`".formatted(question.signature()));
        }
        // A superclass may answer for several types, and a type that hides may ask itself.
        if (Question.TRUSTS.overrider(type) == type
                && synced.stream().noneMatch(ObjectReader::isForTrusted)
                && !Question.VISIBLE_TO.isAnsweredBy(type)) {
            faults.add(name + ".trusts", "guards no field", "Mark the secret ones @Sync(to = TRUSTED), or remove it");
        }
        if (Question.EXTENT.overrider(type) == type && !declaresPosition()) {
            faults.add(
                    name + ".extent",
                    "has no position to reach out from",
                    "Mark two fields @Sync(as = X) and @Sync(as = Y), or remove it");
        }
    }

    private void checkPosition(Sync.Role axis, Sync.Role... companions) {
        List<Field> fields = withRole(axis);
        if (fields.isEmpty()) return;
        Field first = fields.get(0);
        // A vector has had its own fault, and no companion would help it.
        if (first.getType().isRecord()) return;
        String missing = Stream.of(companions)
                .filter(role -> withRole(role).isEmpty())
                .map(role -> "another field @Sync(as = " + role + ")") .collect(Collectors.joining(", and "));
        if (!Entity.class.isAssignableFrom(type)) {
            fault(first, "is " + axis + ", but an instance has no position", "Remove `as = " + axis + "`");
        } else if (!missing.isEmpty()) {
            fault(first, "is only part of a position", "Mark " + missing);
        } else if (fields.size() > 1) {
            fault(fields.get(1), "is " + axis + ", and so is " + first.getName(), "Keep one");
        }
    }

    private List<Field> withRole(Sync.Role role) {
        return synced.stream()
                .filter(field -> FieldReader.roleOf(field) == role)
                .toList();
    }

    private void fault(Field field, String problem, String fix) {
        faults.add(FieldReader.nameOf(field), problem, fix);
    }
}
