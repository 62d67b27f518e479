package dev.tickwire.internal.model;

import dev.tickwire.Command;
import dev.tickwire.Refusal;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The few things that reading a game's classes needs of reflection. */
final class Reflection {
    private Reflection() {}

    /** Returns a class and then its superclasses. */
    static List<Class<?>> lineage(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .toList();
    }

    /** Returns the fields that a class declares or inherits, in an order that is the same on every JVM. */
    static List<java.lang.reflect.Field> fields(Class<?> type) {
        return lineage(type).stream()
                .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
                .sorted(Comparator.comparing(java.lang.reflect.Field::getName))
                .toList();
    }

    /** Returns the {@link Command} methods that a class declares or inherits, a subclass's before its parent's. */
    static List<Method> commands(Class<?> type) {
        return Stream.concat(
                        lineage(type).stream(),
                        lineage(type).stream().flatMap(Reflection::interfaces).distinct())
                .flatMap(each -> Arrays.stream(each.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(Command.class) && !method.isBridge())
                .sorted(Comparator.comparing(Method::getName))
                .toList();
    }

    private static Stream<Class<?>> interfaces(Class<?> type) {
        return Arrays.stream(type.getInterfaces()).flatMap(each -> Stream.concat(Stream.of(each), interfaces(each)));
    }

    /** Returns the class that a type stands for as seen from a subclass, or null if that leaves it open. */
    static @Nullable Class<?> resolve(Type type, Class<?> from) {
        if (type instanceof Class<?> plain) return plain;
        if (type instanceof ParameterizedType generic) return (Class<?>) generic.getRawType();
        AnnotatedType given = argumentFor(type, from);
        return given == null ? null : resolve(given.getType(), from);
    }

    /** Returns the type argument that a subclass gives for a type variable, or null if it gives none. */
    static @Nullable AnnotatedType argumentFor(Type variable, Class<?> from) {
        for (Class<?> each : lineage(from)) {
            if (each.getAnnotatedSuperclass() instanceof AnnotatedParameterizedType parent) {
                int index = List.of(each.getSuperclass().getTypeParameters()).indexOf(variable);
                if (index >= 0) return parent.getAnnotatedActualTypeArguments()[index];
            }
        }
        return null;
    }

    /** Returns what game code threw behind a reflective call, so that a {@link Refusal} is still one. */
    static RuntimeException unwrap(Throwable thrown) {
        Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        return cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
    }
}
