package dev.tickwire.internal.wire.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field of an archetype, event or command.
 *
 * @param smoothing free text that tells a client how to show it
 */
public record CatalogField(
        String name,
        CatalogCodec codec,
        @Nullable Enumeration enumeration,
        @Nullable String smoothing,
        Hints hints) {
    /** The {@code smoothing} of a number that wraps around its range. */
    public static final String ANGLE = "angle";

    /** The names of an integer's values, counted from zero. */
    public record Enumeration(String name, List<String> values) {}

    public CatalogField(String name, CatalogCodec codec) {
        this(name, codec, null, null);
    }

    public CatalogField(
            String name, CatalogCodec codec, @Nullable Enumeration enumeration, @Nullable String smoothing) {
        this(name, codec, enumeration, smoothing, Hints.NONE);
    }
}
