package dev.tickwire.internal.seating;

import dev.tickwire.internal.engine.Charter;
import org.jspecify.annotations.Nullable;

/** What an instance is to be made with. */
public record Plan(Destination place, @Nullable Object settings, Charter.Guests guests) {}
