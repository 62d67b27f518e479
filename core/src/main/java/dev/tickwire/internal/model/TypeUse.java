package dev.tickwire.internal.model;

import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A field's type or a type argument within it, with the annotations that reach it. The nearest range or cap holds, and
 * each notes being asked for, so that one without effect can be reported.
 */
final class TypeUse {
    /** The two numbers of a {@link MaxSize}. */
    enum Unit {
        BYTES,
        ITEMS;

        int in(@Nullable MaxSize size) {
            if (size == null) return 0;
            return this == BYTES ? size.bytes() : size.items();
        }
    }

    private final Field field;
    private final Class<?> owner;
    private final @Nullable TypeUse outer;
    private final boolean isKey;
    private final AnnotatedType type;
    private final List<Annotation> annotations = new ArrayList<>();
    private final Set<Unit> capsUsed = EnumSet.noneOf(Unit.class);
    private boolean rangeUsed;

    /** Takes a field as a class has it, which may have inherited it from a generic one. */
    TypeUse(Field field, Class<?> owner) {
        this(field, owner, null, false, field.getAnnotatedType());
        annotations.addAll(List.of(field.getAnnotations()));
    }

    private TypeUse(Field field, Class<?> owner, @Nullable TypeUse outer, boolean isKey, AnnotatedType written) {
        this.field = field;
        this.owner = owner;
        this.outer = outer;
        this.isKey = isKey;
        AnnotatedType last = written;
        for (AnnotatedType each = written; each != null; each = Reflection.argumentFor(each.getType(), owner)) {
            annotations.addAll(List.of(each.getAnnotations()));
            last = each;
        }
        type = last;
        // To Java, an annotation in front of `byte[]` is the byte's, but its author means the array.
        if (type instanceof AnnotatedArrayType array) {
            annotations.addAll(List.of(array.getAnnotatedGenericComponentType().getAnnotations()));
        }
    }

    Field field() {
        return field;
    }

    Type type() {
        return type.getType();
    }

    /** Returns a list's item or a map's value. */
    TypeUse inner() {
        return new TypeUse(field, owner, this, false, arguments()[arguments().length - 1]);
    }

    /** Returns a map's key, which no range reaches from outside: a key that was clamped unawares would be a wrong one. */
    TypeUse key() {
        return new TypeUse(field, owner, this, true, arguments()[0]);
    }

    /** Goes by the simple name, as null checkers do, so that any library's will serve. */
    boolean isNullable() {
        return annotations.stream()
                .anyMatch(each -> each.annotationType().getSimpleName().equals("Nullable"));
    }

    @Nullable
    Range range() {
        rangeUsed = true;
        Range own = own(Range.class);
        return own != null || outer == null || isKey ? own : outer.range();
    }

    /** Returns zero if there is none. */
    int cap(Unit unit) {
        capsUsed.add(unit);
        int own = unit.in(own(MaxSize.class));
        return own != 0 || outer == null ? own : outer.cap(unit);
    }

    boolean hasIdleRange() {
        return !rangeUsed && own(Range.class) != null;
    }

    boolean hasIdleCap(Unit unit) {
        return !capsUsed.contains(unit) && unit.in(own(MaxSize.class)) != 0;
    }

    private AnnotatedType[] arguments() {
        return ((AnnotatedParameterizedType) type).getAnnotatedActualTypeArguments();
    }

    private <A extends Annotation> @Nullable A own(Class<A> kind) {
        return annotations.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElse(null);
    }
}
