package dev.tickwire.internal.model;

import java.lang.reflect.AccessibleObject;
import java.util.LinkedHashSet;
import java.util.Set;

/** What is wrong with a definition, gathered so that its author can fix it all in one go. */
final class Faults {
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

    void throwIfAny(String game) {
        if (lines.isEmpty()) return;
        String count = lines.size() == 1 ? "a fault" : lines.size() + " faults";
        throw new IllegalArgumentException(
                "The game \"%s\" has %s:\n  - %s".formatted(game, count, String.join("\n  - ", lines)));
    }
}
