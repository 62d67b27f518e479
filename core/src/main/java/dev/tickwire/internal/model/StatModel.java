package dev.tickwire.internal.model;

import dev.tickwire.Stat;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One of a game's own metrics. */
public record StatModel(Field field, Stat terms, boolean perPlayer) {
    private static final Set<Class<?>> TYPES = Set.of(int.class, long.class, float.class, double.class);

    /** Finds those of the instance and the player, and adds a fault for any of an entity. */
    static List<StatModel> read(Class<?> instance, Class<?> player, List<Class<?>> entities, Faults faults) {
        for (Class<?> entity : entities) {
            for (Field field : marked(entity)) {
                faults.add(
                        FieldReader.nameOf(field), "is a @Stat of an entity", "Move it to the instance or the player");
            }
        }
        Map<String, StatModel> byName = new TreeMap<>();
        for (Class<?> owner : List.of(instance, player)) {
            for (Field field : marked(owner)) {
                String culprit = FieldReader.nameOf(field);
                Stat terms = field.getAnnotation(Stat.class);
                boolean whole = field.getType() == int.class || field.getType() == long.class;
                if (!TYPES.contains(field.getType()) || (terms.counter() && !whole)) {
                    faults.add(
                            culprit,
                            "can't be a @Stat as it is",
                            "Make it an int or long, or a float or double if it is no counter");
                }
                faults.checkName(culprit, field.getName());
                faults.open(field, field.getDeclaringClass());
                if (byName.put(field.getName(), new StatModel(field, terms, owner == player)) != null) {
                    faults.add(culprit, "has the name of another @Stat", "Rename one");
                }
            }
        }
        return List.copyOf(byName.values());
    }

    private static List<Field> marked(Class<?> type) {
        return Reflection.fields(type).stream()
                .filter(field -> field.isAnnotationPresent(Stat.class))
                .toList();
    }

    public double read(Object owner) {
        try {
            // A long counter would lose its low bits on the way to a double.
            return terms.counter() ? (double) (field.getLong(owner) & 0xffff_ffffL) : field.getDouble(owner);
        } catch (IllegalAccessException e) {
            throw Reflection.unwrap(e);
        }
    }
}
