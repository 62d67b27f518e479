package dev.tickwire.internal.client;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One kind of topic, such as appearances, for each of a game's types. */
final class Topics<T> {
    private final String name;
    private final String kindOfType;
    private final Map<String, Topic<T>> byType = new HashMap<>();
    private @Nullable List<String> types;

    Topics(String name, String kindOfType) {
        this.name = name;
        this.kindOfType = kindOfType;
    }

    /** A listener that came first may be for a type that the game has since dropped, so it only earns a warning. */
    void limitTo(List<String> known) {
        types = known;
        for (String type : byType.keySet()) {
            if (!known.contains(type)) {
                CallQueue.LOG.log(System.Logger.Level.WARNING, "A listener will never be called. " + lacks(type));
            }
        }
    }

    Topic<T> of(String type) {
        if (types != null && !types.contains(type)) throw new IllegalArgumentException(lacks(type));
        return byType.computeIfAbsent(type, absent -> new Topic<>(name + " " + type));
    }

    void collect(String type, T value, List<Runnable> calls) {
        Topic<T> topic = byType.get(type);
        if (topic != null) topic.collect(value, calls);
    }

    private String lacks(String type) {
        return "This game has no %s type %s. Its %s types are %s.".formatted(kindOfType, type, kindOfType, types);
    }
}
