/** A space shooter. Start at {@link dev.tickwire.examples.arena.Arena}. */
@NullMarked
package dev.tickwire.examples.arena;

import org.jspecify.annotations.NullMarked;
