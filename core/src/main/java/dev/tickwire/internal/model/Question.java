package dev.tickwire.internal.model;

import dev.tickwire.Entity;
import dev.tickwire.Player;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of {@link Entity} by which Tickwire asks about an object. */
public enum Question {
    VISIBLE_TO("visibleTo", "protected boolean visibleTo(Player viewer)", 1),
    TRUSTS("trusts", "protected boolean trusts(Player viewer)", 1),
    EXTENT("extent", "protected double extent()", 0),
    IMPORTANCE("importance", "protected double importance(Player viewer)", 1);

    private final String method;
    private final String signature;
    private final int viewers;

    Question(String method, String signature, int viewers) {
        this.method = method;
        this.signature = signature;
        this.viewers = viewers;
    }

    public String method() {
        return method;
    }

    String signature() {
        return signature;
    }

    boolean isAnsweredBy(Class<?> type) {
        return overrider(type) != null;
    }

    /** Returns the nearest class that overrides it, or null if none does. */
    @Nullable
    Class<?> overrider(Class<?> type) {
        return namesakes(type)
                .filter(each -> viewers == 0 || each.getParameterTypes()[0] == Player.class)
                .findFirst()
                .map(Method::getDeclaringClass)
                .orElse(null);
    }

    /** Tells whether a class has only an overload for its own kind of player, which would never be called. */
    boolean isMissedBy(Class<?> type) {
        return !isAnsweredBy(type) && namesakes(type).findAny().isPresent();
    }

    private Stream<Method> namesakes(Class<?> type) {
        if (!Entity.class.isAssignableFrom(type)) return Stream.empty();
        return Reflection.lineage(type).stream()
                .takeWhile(each -> each != Entity.class)
                .flatMap(each -> Arrays.stream(each.getDeclaredMethods()))
                .filter(each -> each.getName().equals(method) && each.getParameterCount() == viewers)
                .filter(each -> viewers == 0 || Player.class.isAssignableFrom(each.getParameterTypes()[0]));
    }
}
