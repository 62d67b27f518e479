package dev.tickwire.internal.seating;

import dev.tickwire.internal.engine.Charter;
import org.jspecify.annotations.Nullable;

/**
 * What an instance is to be made with.
 *
 * @param place where clients will find it, or null if only by their reservations
 */
public record Plan(@Nullable Destination place, @Nullable Object settings, Charter.Guests guests) {}
