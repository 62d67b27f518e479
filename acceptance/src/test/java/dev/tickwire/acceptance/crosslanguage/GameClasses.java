package dev.tickwire.acceptance.crosslanguage;

import static java.util.stream.Collectors.toMap;

import dev.tickwire.Game;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Reaches into one compiled game by reflection. */
final class GameClasses {
    private static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Field[] fields = type.getDeclaredFields();
            AccessibleObject.setAccessible(fields, true);
            return Arrays.stream(fields).collect(toMap(Field::getName, field -> field));
        }
    };

    private final Class<?> game;
    private final Map<String, Class<?>> byName = new HashMap<>();

    GameClasses(Blueprint blueprint, ClassLoader loader) {
        game = call(() -> loader.loadClass(blueprint.name()));
        byName.put(blueprint.name(), game);
        for (Class<?> nested : game.getDeclaredClasses()) byName.put(nested.getSimpleName(), nested);
    }

    Game define(Supplier<?> factory) {
        return (Game) call(() -> game.getMethod("define", Supplier.class).invoke(null, factory));
    }

    Object create(String name, Object... arguments) {
        return call(() -> byName.get(name).getConstructors()[0].newInstance(arguments));
    }

    List<?> constants(String name) {
        return List.of(byName.get(name).getEnumConstants());
    }

    static Object get(Object owner, String field) {
        return call(() -> FIELDS.get(owner.getClass()).get(field).get(owner));
    }

    static void set(Object owner, String field, Object value) {
        call(() -> {
            FIELDS.get(owner.getClass()).get(field).set(owner, value);
            return owner;
        });
    }

    private static <T> T call(Callable<T> reflection) {
        try {
            return reflection.call();
        } catch (Exception e) {
            throw new IllegalStateException(e.getCause() == null ? e : e.getCause());
        }
    }
}
