package dev.tickwire.internal.model;

import dev.tickwire.internal.wire.Codec;
import java.lang.reflect.AccessibleObject;
import java.util.LinkedHashSet;
import java.util.Set;

/** What is wrong with a definition, gathered so that its author can fix it all in one go. */
final class Faults {
    private static final int MAX_EMPTY_ITEMS = 16;

    // A set, because a record or superclass that is used twice is read twice.
    private final Set<String> lines = new LinkedHashSet<>();

    void add(String culprit, String problem, String fix) {
        lines.add("%s %s. %s.".formatted(culprit, problem, fix));
    }

    /** Opens a member to reflection, or adds the fault that its module forbids that. */
    boolean open(AccessibleObject member, Class<?> owner) {
        if (member.trySetAccessible()) return true;
        add(
                owner.getSimpleName(),
                "is in a package that Tickwire can't read",
                "Add `opens %s;` to module-info.java".formatted(owner.getPackageName()));
        return false;
    }

    /** Adds a fault for the one name that a JavaScript object can't have as an ordinary key. */
    void checkName(String culprit, String name) {
        if (name.equals("__proto__")) add(culprit, "has a name that JavaScript reserves", "Rename it");
    }

    /** Checks the name of an entity type, event or command. */
    void checkTypeName(String culprit, String name) {
        checkName(culprit, name);
        if (name.equals("ClientRegion") || name.equals("SubscribeRequest"))
            add(culprit, "has a name that the catalog wire reserves", "Rename it");
    }

    /** Checks what clients may send. A long list of items that take no bits would cost its sender nothing, and the server much. */
    void checkInput(String culprit, Codec codec) {
        if (codec instanceof Codec.RecordOf record) {
            record.fields().forEach(field -> checkInput(culprit + "." + field.name(), field.codec()));
        } else if (codec instanceof Codec.ListOf list) {
            if (list.maxItems() > MAX_EMPTY_ITEMS && takesNoBits(list.item())) {
                add(culprit, "is a list of items that can have only one value", "Send their count as an int instead");
            }
            checkInput(culprit, list.item());
        }
    }

    private static boolean takesNoBits(Codec codec) {
        if (codec instanceof Codec.RecordOf record)
            return record.fields().stream().allMatch(field -> takesNoBits(field.codec()));
        return codec instanceof Codec.Scalar scalar && scalar.widthBits() == 0;
    }

    void throwIfAny(String game) {
        if (lines.isEmpty()) return;
        String count = lines.size() == 1 ? "a fault" : lines.size() + " faults";
        throw new IllegalArgumentException(
                "The game \"%s\" has %s:\n  - %s".formatted(game, count, String.join("\n  - ", lines)));
    }
}
