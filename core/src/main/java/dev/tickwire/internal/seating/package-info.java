/** A game's instances, and the choice among them. */
@NullMarked
package dev.tickwire.internal.seating;

import org.jspecify.annotations.NullMarked;
