/** Runs one instance's ticks, seats and commands. Internal: it may change in any release. */
@NullMarked
package dev.tickwire.internal.engine;

import org.jspecify.annotations.NullMarked;
