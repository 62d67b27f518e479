package dev.tickwire.acceptance;

import java.lang.reflect.Field;
import java.util.Objects;
import java.util.stream.Stream;

/** Reaches private fields by a dotted path, so that the product needs no way in for the sake of a test. */
public final class Innards {
    private Innards() {}

    public static Object read(Object root, String path) {
        Object at = root;
        try {
            for (String name : path.split("\\.", -1)) at = field(at, name).get(at);
        } catch (IllegalAccessException e) {
            throw new LinkageError(path, e);
        }
        return at;
    }

    public static void write(Object root, String path, Object value) {
        int dot = path.lastIndexOf('.');
        Object owner = dot < 0 ? root : read(root, path.substring(0, dot));
        try {
            field(owner, path.substring(dot + 1)).set(owner, value);
        } catch (IllegalAccessException e) {
            throw new LinkageError(path, e);
        }
    }

    private static Field field(Object owner, String name) {
        Field field = Stream.<Class<?>>iterate(owner.getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new LinkageError(owner.getClass() + " has no field " + name));
        field.setAccessible(true);
        return field;
    }
}
