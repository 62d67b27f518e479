package dev.tickwire.server;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a token that {@link JwtAdmission} has accepted says. It never changes. A path is a claim's name, and then the
 * names within it if it is an object.
 */
public final class JwtClaims {
    private final Map<String, Object> values;

    JwtClaims(Map<String, Object> json) {
        values = copyOf(json);
    }

    /** Returns the text at a path, or nothing if there is anything else. */
    public Optional<String> string(String... path) {
        return at(path) instanceof String text ? Optional.of(text) : Optional.empty();
    }

    /** Returns the texts in the array at a path, or the words of a text there, as in OAuth's {@code scope}. */
    public List<String> strings(String... path) {
        Object value = at(path);
        if (value instanceof String words) {
            return Stream.of(words.split(" ")).filter(word -> !word.isEmpty()).toList();
        }
        if (!(value instanceof List<?> items)) return List.of();
        return items.stream()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .toList();
    }

    /**
     * Returns every claim, as a String, Long, Double, Boolean, List or Map. Times are seconds since 1970, and nulls are
     * left out.
     */
    public Map<String, Object> asMap() {
        return values;
    }

    private @Nullable Object at(String... path) {
        Object value = values;
        for (String name : path) value = value instanceof Map<?, ?> object ? object.get(name) : null;
        return value;
    }

    private static Map<String, Object> copyOf(Map<?, ?> object) {
        Map<String, Object> copy = new LinkedHashMap<>();
        object.forEach((name, value) -> {
            if (value != null) copy.put(name.toString(), copy(value));
        });
        return Collections.unmodifiableMap(copy);
    }

    private static Object copy(Object value) {
        if (value instanceof Map<?, ?> object) return copyOf(object);
        if (!(value instanceof List<?> items)) return value;
        return items.stream().filter(Objects::nonNull).map(JwtClaims::copy).toList();
    }
}
