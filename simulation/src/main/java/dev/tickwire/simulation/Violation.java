package dev.tickwire.simulation;

import org.jspecify.annotations.Nullable;

/** A promise that the engine or a client has broken. */
final class Violation extends AssertionError {
    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    Violation(String format, @Nullable Object... values) {
        super(format.formatted(values));
    }
}
